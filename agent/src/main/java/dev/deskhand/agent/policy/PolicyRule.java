package dev.deskhand.agent.policy;

import dev.deskhand.core.document.DocumentNode;
import java.util.Locale;
import java.util.Optional;

/**
 * One line of a role's {@code tools} or {@code permission}.
 *
 * @param name a tool, a kind, or the start of a name followed by {@code *}; in lower case
 * @param pattern the commands, files or addresses to which the rule is limited
 */
public record PolicyRule(String name, Optional<String> pattern, Verdict verdict, DocumentNode where) {
    private static final int BY_TOOL = Integer.MAX_VALUE;

    /** From the mildest to the strictest. */
    public enum Verdict {
        ALLOW,
        ASK,
        DENY
    }

    /** Whether it can apply to some call of the tool. */
    public boolean concerns(String tool) {
        return precision(tool, Optional.empty()) >= 0
                || ToolKind.of(tool).stream().anyMatch(kind -> precision(tool, Optional.of(kind)) >= 0);
    }

    /** How exactly it names the tool: by its name, then by its kind, then by a longer start. Negative if it does not. */
    int precision(String tool, Optional<ToolKind> kind) {
        if (kind.equals(Optional.of(ToolKind.EXTERNAL_DIRECTORY))) {
            return kind.get().isNamed(name) ? BY_TOOL : -1;
        } else if (name.endsWith("*")) {
            String start = name.substring(0, name.length() - 1);
            return tool.startsWith(start) ? start.length() : -1;
        }
        return name.equals(tool)
                ? BY_TOOL
                : kind.filter(one -> one.isNamed(name)).isPresent() ? BY_TOOL - 1 : -1;
    }

    /** Trust in a role is kept by this text. */
    @Override
    public String toString() {
        return verdict.name().toLowerCase(Locale.ROOT) + " " + name
                + pattern.map(given -> "(" + given + ")").orElse("");
    }

    boolean isLimited() {
        return pattern.filter(given -> !given.equals("*")).isPresent();
    }

    /** A pattern that ends in a space and {@code *} also matches the command without arguments. */
    boolean matches(ToolAccess access) {
        return !isLimited()
                || access.spellings().stream()
                        .anyMatch(subject -> matches(pattern.orElseThrow(), subject)
                                || (pattern.orElseThrow().endsWith(" *")
                                        && matches(pattern.orElseThrow(), subject + " ")));
    }

    /** {@code *} is any text and {@code ?} one character. */
    static boolean matches(String pattern, String text) {
        int inPattern = 0;
        int inText = 0;
        int star = -1;
        int resume = 0;
        while (inText < text.length()) {
            int wanted = inPattern < pattern.length() ? pattern.charAt(inPattern) : -1;
            if (wanted == '*') {
                star = inPattern++;
                resume = inText;
            } else if (wanted == '?' || wanted == text.charAt(inText)) {
                inPattern++;
                inText++;
            } else if (star >= 0) {
                inPattern = star + 1;
                inText = ++resume;
            } else {
                return false;
            }
        }
        return pattern.substring(inPattern).chars().allMatch(rest -> rest == '*');
    }
}
