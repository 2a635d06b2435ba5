package dev.deskhand.codex.history;

import dev.deskhand.codex.identity.AttemptCredentials;
import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One recorded change to one file. */
record RecordedPatch(String path, String kind, String movedTo, String recorded) {
    /** Those that were applied. */
    static Stream<RecordedPatch> in(SessionMessage message) {
        return message.item()
                .path("changes")
                .valueStream()
                .filter(_ -> message.status().equals("completed"))
                .map(change -> new RecordedPatch(
                        change.path("path").stringValue(""),
                        change.at("/kind/type").stringValue("update"),
                        change.at("/kind/move_path").stringValue(""),
                        AttemptCredentials.hidden(change.path("diff").stringValue(""))));
    }

    /** Codex records an added or deleted file as its bare content. */
    List<String> lines() {
        String mark = switch (kind) {
            case "add" -> "+";
            case "delete" -> "-";
            default -> "";
        };
        return recorded.lines().map(line -> mark + line).toList();
    }

    long count(String mark) {
        return lines().stream().filter(line -> line.startsWith(mark)).count();
    }

    /** The fence is longer than any in the file. */
    String markdown() {
        int longest = Pattern.compile("`+")
                .matcher(recorded)
                .results()
                .mapToInt(run -> run.end() - run.start())
                .max()
                .orElse(0);
        String fence = "`".repeat(Math.max(3, longest + 1));
        String note = switch (kind) {
            case "add" -> " (added)";
            case "delete" -> " (deleted)";
            default -> movedTo.isEmpty() ? "" : " (moved to " + movedTo + ")";
        };
        return "### " + Texts.oneLine(path + note) + "\n" + fence + "diff\n" + String.join("\n", lines()) + "\n"
                + fence;
    }
}
