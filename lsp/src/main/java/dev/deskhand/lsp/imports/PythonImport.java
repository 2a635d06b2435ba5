package dev.deskhand.lsp.imports;

import dev.deskhand.lsp.layout.CodeScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One import statement of Python.
 *
 * @param module what follows {@code from}, with its leading dots; absent in a plain import
 */
record PythonImport(int start, int end, Optional<Name> module, List<Name> names) {
    private static final Pattern HEAD = Pattern.compile(
            "(?mU)(?:^|[;:])[ \\t]*+(from[ \\t]++([.\\w]++)[ \\t]++(?:\\\\\\R[ \\t]*+)?import\\b|import(?=[ \\t]))");
    private static final Pattern NAME = Pattern.compile("(?U)(\\w[\\w.]*+|\\*)(?:\\s++as\\s++(\\w++))?");

    /** A dotted name at an offset. {@code end} is after its alias, which is empty if there is none. */
    record Name(String dotted, int start, int end, String alias) {
        List<String> parts() {
            return Stream.of(dotted.split("\\."))
                    .filter(part -> !part.isEmpty())
                    .toList();
        }

        int dots() {
            return dotted.length() - dotted.replaceFirst("^\\.+", "").length();
        }
    }

    static List<PythonImport> allIn(String text) {
        var scanner = new CodeScanner(text, "py");
        var found = new ArrayList<PythonImport>();
        for (MatchResult head : HEAD.matcher(text).results().toList()) {
            if (scanner.inString(head.start(1)) || scanner.inComment(head.start(1))) {
                continue;
            }
            int last = Math.max(head.end(), scanner.statementEnd(head.start(1)));
            int end = IntStream.range(head.end(), last)
                    .filter(at -> text.charAt(at) == ';' && !scanner.inComment(at))
                    .findFirst()
                    .orElse(last);
            List<Name> names = NAME.matcher(text)
                    .region(head.end(), end)
                    .results()
                    .filter(name -> !scanner.inComment(name.start()))
                    .map(name -> new Name(name.group(1), name.start(), name.end(), Objects.toString(name.group(2), "")))
                    .toList();
            Optional<Name> module =
                    Optional.ofNullable(head.group(2)).map(from -> new Name(from, head.start(2), head.end(2), ""));
            found.add(new PythonImport(head.start(1), end, module, names));
        }
        return found;
    }
}
