package dev.deskhand.app.install;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An edit of a host's file.
 *
 * @param approves whether the host will let the model act without asking
 */
public record HostFileChange(HostFile file, String before, String after, boolean approves) {
    /** Any more of a line than this is the user's own, and may hold a secret. */
    private static final int MOST_CONTEXT = 16;

    private static final Pattern OWN_LINE = Pattern.compile("const (url|options) = .*"
            + "| *\"\\w+\": \\[.*statusMessage\":\"Deskhand\"}]}],?"
            + "| *\"?(command|args|env_vars|default_tools_approval_mode)\"? ?[=:].*"
            + "| *config: .\"(serverName|command).*");

    public void apply() {
        file.write(after);
    }

    public boolean isEmpty() {
        return before.equals(after);
    }

    /** The lines that go, marked {@code -}, and those that come, marked {@code +}. */
    public List<String> lines() {
        int shorter = Math.min(before.length(), after.length());
        int head = 0;
        while (head < shorter && before.charAt(head) == after.charAt(head)) {
            head++;
        }
        int lineStart = before.lastIndexOf('\n', head - 1) + 1;
        head = head - lineStart <= MOST_CONTEXT || isOwnLine(lineStart) ? lineStart : head;
        int tail = 0;
        while (tail < shorter - head
                && before.charAt(before.length() - 1 - tail) == after.charAt(after.length() - 1 - tail)) {
            tail++;
        }
        int restOfLine = (before.substring(before.length() - tail) + "\n").indexOf('\n');
        tail -= restOfLine <= MOST_CONTEXT || isOwnLine(lineStart) ? restOfLine : 0;
        List<String> gone =
                before.substring(head, before.length() - tail).lines().toList();
        List<String> come = after.substring(head, after.length() - tail).lines().toList();
        return Stream.concat(marked("- ", gone, come), marked("+ ", come, gone)).toList();
    }

    private boolean isOwnLine(int start) {
        return OWN_LINE.matcher(after.substring(start).lines().findFirst().orElse(""))
                .matches();
    }

    private static Stream<String> marked(String mark, List<String> lines, List<String> others) {
        var unmatched = new ArrayList<>(others);
        return lines.stream()
                .filter(line -> !unmatched.remove(line) && !line.isBlank())
                .map(line -> mark + line);
    }
}
