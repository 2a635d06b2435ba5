package dev.deskhand.agent.recovery;

import dev.deskhand.agent.extension.Category;
import dev.deskhand.agent.extension.Fault;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.StateDatabase;
import dev.deskhand.core.text.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One user's record of recovery: where each session's chains stand, and totals. A failed write is only logged. */
public record RecoveryStore(StateDatabase store) {
    private static final int FORMAT = 1;
    private static final Duration KEPT_FOR = Duration.ofDays(1);

    /** One step that acted on a fault, or ended its chain. */
    record Attempt(Fault fault, String strategy) {}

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

    Map<Category, ChainState> load(String session) {
        var chains = new EnumMap<Category, ChainState>(Category.class);
        try {
            JsonNode state = Json.parse(
                    store.find("SELECT state FROM recovery_state WHERE session = ? AND updated > ?", session, oldest())
                            .orElse("{}"));
            if (state.path("format").asInt(0) == FORMAT) {
                state.path("activeChains")
                        .forEachEntry((name, chain) -> Category.named(name)
                                .ifPresent(category ->
                                        chains.put(category, Json.MAPPER.treeToValue(chain, ChainState.class))));
            }
        } catch (Failure | JacksonException e) {
            LoggerFactory.getLogger(RecoveryStore.class).warn("Recovery starts afresh: {}", e.getMessage());
        }
        return chains;
    }

    void save(String session, Map<Category, ChainState> chains) {
        if (chains.isEmpty()) {
            write("DELETE FROM recovery_state WHERE session = ? OR updated < ?", session, oldest());
            return;
        }
        ObjectNode state = Json.object().put("format", FORMAT);
        chains.forEach(
                (category, chain) -> state.withObjectProperty("activeChains").set(category.key(), Json.tree(chain)));
        String now = Long.toString(System.currentTimeMillis());
        write("REPLACE INTO recovery_state VALUES (?, ?, ?)", session, Json.write(state), now);
    }

    void count(RecoveryResult result, Optional<Attempt> attempt) {
        var names = new ArrayList<String>();
        attempt.ifPresent(made -> names.addAll(List.of(
                "totalAttempts",
                "byCategory." + made.fault().category().key(),
                "byStrategy." + made.strategy(),
                "errorTypeFrequency." + Texts.cut(made.fault().type(), 64))));
        Optional.ofNullable(result.total).ifPresent(names::add);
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
