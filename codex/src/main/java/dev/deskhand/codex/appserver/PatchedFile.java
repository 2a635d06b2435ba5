package dev.deskhand.codex.appserver;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/** One recorded change to one file. Codex records an added or deleted file as its bare content. */
public record PatchedFile(String path, Kind kind, String diff) {
    /** @param type {@code add}, {@code delete} or {@code update} */
    public record Kind(
            String type, @JsonProperty("move_path") String movePath) {}

    /** As in a unified diff. */
    public List<String> lines() {
        String mark = switch (kind.type()) {
            case "add" -> "+";
            case "delete" -> "-";
            default -> "";
        };
        return AttemptCredentials.hidden(diff).lines().map(line -> mark + line).toList();
    }

    public String title() {
        return path
                + switch (kind.type()) {
                    case "add" -> " (added)";
                    case "delete" -> " (deleted)";
                    default -> kind.movePath().isEmpty() ? "" : " (moved to " + kind.movePath() + ")";
                };
    }
}
