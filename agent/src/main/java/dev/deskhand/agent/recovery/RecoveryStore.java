package dev.deskhand.agent.recovery;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.StateDatabase;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** One user's record of recovery: where each session's chains stand, and totals. A failed write is only logged. */
public record RecoveryStore(StateDatabase store) {
    private static final int FORMAT = 1;
    private static final Duration KEPT_FOR = Duration.ofDays(1);

    public RecoveryStore(UserFolders homes) {
        this(new StateDatabase(homes));
    }

    /** The totals, with {@code byCategory}, {@code byStrategy} and {@code errorTypeFrequency} as objects. */
    public JsonNode metrics() {
        ObjectNode metrics = Json.object();
        Stream.of("totalAttempts", "successfulRecoveries", "abortedChains", "exhaustedChains")
                .forEach(name -> metrics.put(name, 0));
        Stream.of("byCategory", "byStrategy", "errorTypeFrequency").forEach(metrics::putObject);
        Json.parse(store.find("SELECT json_group_object(name, total) FROM recovery_metric")
                        .orElse("{}"))
                .forEachEntry((name, total) -> {
                    String[] parts = name.split("\\.", 2);
                    (parts.length == 1 ? metrics : metrics.withObjectProperty(parts[0]))
                            .set(parts[parts.length - 1], total);
                });
        return metrics;
    }

    /** The session's open chains by category, or a missing node. */
    JsonNode load(String session) {
        try {
            JsonNode state = Json.parse(
                    store.find("SELECT state FROM recovery_state WHERE session = ? AND updated > ?", session, oldest())
                            .orElse("{}"));
            return state.path(state.path("format").asInt(0) == FORMAT ? "activeChains" : "");
        } catch (Failure | JacksonException e) {
            LoggerFactory.getLogger(RecoveryStore.class).warn("Recovery starts afresh: {}", e.getMessage());
            return MissingNode.getInstance();
        }
    }

    void save(String session, ObjectNode chains) {
        if (chains.isEmpty()) {
            write("DELETE FROM recovery_state WHERE session = ? OR updated < ?", session, oldest());
        } else {
            String state = Json.write(Json.object().put("format", FORMAT).set("activeChains", chains));
            write("REPLACE INTO recovery_state VALUES (?, ?, ?)", session, state, "" + System.currentTimeMillis());
        }
    }

    void count(List<String> names) {
        write(
                "INSERT INTO recovery_metric SELECT value, 1 FROM json_each(?) WHERE true"
                        + " ON CONFLICT (name) DO UPDATE SET total = total + 1",
                Json.write(names));
    }

    private static String oldest() {
        return Long.toString(System.currentTimeMillis() - KEPT_FOR.toMillis());
    }

    private void write(String sql, String... parameters) {
        try {
            store.update(sql, parameters);
        } catch (Failure e) {
            LoggerFactory.getLogger(RecoveryStore.class).warn("Recovery is not recorded: {}", e.getMessage());
        }
    }
}
