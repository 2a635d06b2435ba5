package dev.deskhand.agent.continuation;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.StateDatabase;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a session's continuation must not forget when the runtime restarts. It is stored under the names given here. */
public record ContinuationRecord(
        @JsonProperty("copilotPrompts") int copilotPrompts,
        @JsonProperty("turn") int turn,
        @JsonProperty("awaitsUser") boolean awaitsUser,
        @JsonProperty("artifacts") Map<String, String> artifacts,
        @JsonProperty("functions") List<StoredFunction> functions) {
    private static final Duration KEPT_FOR = Duration.ofDays(30);

    record StoredFunction(
            @JsonProperty("name") String name,
            @JsonProperty("arguments") Map<String, String> arguments,
            @JsonProperty("activatedAtTurn") int activatedAtTurn,
            @JsonProperty("complete") boolean complete,
            @JsonProperty("continuations") int continuations,
            @JsonProperty("evidence") List<String> evidence,
            @JsonProperty("tools") List<String> tools,
            @JsonProperty("signals") List<String> signals) {}

    public boolean isEmpty() {
        return copilotPrompts == 0 && functions.isEmpty();
    }

    public static Optional<ContinuationRecord> load(Caller session) {
        return new StateDatabase(session.folders())
                .find("SELECT state FROM continuation_state WHERE session = ?", session.id())
                .map(json -> Json.MAPPER.readValue(json, ContinuationRecord.class));
    }

    public void save(Caller session) {
        var store = new StateDatabase(session.folders());
        long now = System.currentTimeMillis();
        if (!isEmpty()) {
            store.update(
                    "REPLACE INTO continuation_state VALUES (?, ?, ?)",
                    session.id(),
                    Json.write(this),
                    Long.toString(now));
        } else {
            store.update(
                    "DELETE FROM continuation_state WHERE session = ? OR updated < ?",
                    session.id(),
                    Long.toString(now - KEPT_FOR.toMillis()));
        }
    }
}
