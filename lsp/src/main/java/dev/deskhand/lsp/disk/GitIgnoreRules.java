package dev.deskhand.lsp.disk;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;

/** The patterns of one {@code .gitignore}. */
final class GitIgnoreRules {
    private static final Pattern TOKEN =
            Pattern.compile("(?s)(?<=^|/)\\*\\*/|(?<=/)\\*\\*$|\\*+|\\\\.|\\[[!^]?[\\w.-]+]|.");

    /** Matching takes time that grows with the power of the number of stars. */
    private static final int MAX_STARS = 8;

    private record Rule(Pattern pattern, boolean ignores, boolean foldersOnly, boolean anchored) {}

    private final List<Rule> lastFirst;

    GitIgnoreRules(String text) {
        lastFirst = text.lines().flatMap(line -> parse(line).stream()).toList().reversed();
    }

    /** Whether the path, relative and with forward slashes, is ignored; empty if no pattern speaks of it. */
    Optional<Boolean> ignores(String path, boolean folder) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        for (Rule rule : lastFirst) {
            if ((folder || !rule.foldersOnly())
                    && rule.pattern().matcher(rule.anchored() ? path : name).matches()) {
                return Optional.of(rule.ignores());
            }
        }
        return Optional.empty();
    }

    private static Optional<Rule> parse(String line) {
        boolean negated = line.startsWith("!");
        String glob = line.substring(negated ? 1 : 0).replaceAll("(?<!\\\\) +$", "");
        boolean foldersOnly = glob.endsWith("/");
        glob = glob.substring(0, glob.length() - (foldersOnly ? 1 : 0));
        if (line.startsWith("#")
                || glob.isEmpty()
                || glob.chars().filter(c -> c == '*').count() > MAX_STARS) {
            return Optional.empty();
        }
        String regex = TOKEN.matcher(glob.replaceFirst("^/", ""))
                .results()
                .map(token -> translate(token.group(), token.start() > 0 && line.endsWith("/**")))
                .collect(Collectors.joining());
        try {
            return Optional.of(
                    new Rule(Pattern.compile(regex, Pattern.DOTALL), !negated, foldersOnly, glob.contains("/")));
        } catch (PatternSyntaxException _) {
            return Optional.empty();
        }
    }

    private static String translate(String token, boolean endsWithAll) {
        if (token.equals("**/")) {
            return "(?:.*/)?";
        } else if (token.startsWith("*")) {
            return token.equals("**") && endsWithAll ? ".+" : "[^/]*";
        } else if (token.equals("?")) {
            return "[^/]";
        } else if (token.startsWith("[") && token.length() > 1) {
            return token.replaceFirst("^\\[[!^]", "[^/");
        }
        return Pattern.quote(token.startsWith("\\") ? token.substring(1) : token);
    }
}
