package dev.deskhand.agent.recovery;

import static java.util.Objects.requireNonNull;

import dev.deskhand.agent.extension.Category;
import dev.deskhand.agent.extension.ExtensionRegistry;
import dev.deskhand.agent.extension.Strategy;
import dev.deskhand.agent.role.ModelAliases;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The {@code hooks.recovery} block: a chain of steps for each category of failure.
 *
 * @param budget how many steps may act before a chain gives up
 */
public record RecoveryPlan(int budget, boolean persists, boolean counts, Map<Category, List<Step>> chains) {
    /** Recovers nothing. */
    public static final RecoveryPlan OFF = new RecoveryPlan(0, false, false, Map.of());

    private static final List<String> KEYS = Stream.concat(
                    Stream.of("enabled", "max_total_attempts", "persist_state", "collect_metrics"),
                    Stream.of(Category.values()).map(Category::key))
            .toList();

    /** One entry of a chain. */
    public record Step(String name, Strategy strategy, JsonNode config) {}

    /** Reads a block, which may be absent. */
    public static RecoveryPlan read(
            DocumentNode block, ExtensionRegistry extensions, ModelAliases aliases, Consumer<DoctorFinding> report) {
        block.expectKeys(KEYS, report);
        var chains = new EnumMap<Category, List<Step>>(Category.class);
        for (Category category : Category.values()) {
            DocumentNode own = block.at(category.key());
            own.expectKeys(List.of("enabled", "chain"), report);
            List<Step> chain = own.at("chain").absent()
                    ? usual(category)
                    : own.at("chain").items(report).stream()
                            .flatMap(entry -> step(entry, category, extensions, aliases, report).stream())
                            .toList();
            if (own.at("enabled").flag(true, report) && !chain.isEmpty()) {
                chains.put(category, chain);
            }
        }
        var plan = new RecoveryPlan(
                Math.clamp(block.at("max_total_attempts").whole(10, report), 0, 1000),
                block.at("persist_state").flag(true, report),
                block.at("collect_metrics").flag(true, report),
                chains);
        return block.at("enabled").flag(true, report) ? plan : OFF;
    }

    public boolean covers(Category category) {
        return chains.containsKey(category);
    }

    private static Optional<Step> step(
            DocumentNode entry,
            Category category,
            ExtensionRegistry extensions,
            ModelAliases aliases,
            Consumer<DoctorFinding> report) {

        entry.expectKeys(List.of("strategy", "config"), report);
        String name = entry.at("strategy").text(report).orElse("");
        DocumentNode written = entry.at("config");
        JsonNode config = written.absent() ? Json.object() : written.json().deepCopy();
        if (config instanceof ObjectNode keys && keys.path("model").isString()) {
            keys.put("model", aliases.resolve(keys.path("model").stringValue()));
        }
        Optional<Strategy> added = extensions.strategy(name, category);
        if (added.isEmpty() && !BuiltInStrategy.BY_NAME.containsKey(name)) {
            String names = String.join(", ", new TreeSet<>(BuiltInStrategy.BY_NAME.keySet()));
            report.accept(entry.at("strategy")
                    .broken(
                            Texts.quote(name) + " is no strategy for " + category.key() + ", so the step is dropped",
                            "name one of " + names + ", or declare it under extensions"));
            return Optional.empty();
        }
        return added.or(() -> builtIn(name, written.holding(config), report))
                .map(strategy -> new Step(name, strategy, config));
    }

    private static Optional<Strategy> builtIn(String name, DocumentNode config, Consumer<DoctorFinding> report) {
        return config.bind(requireNonNull(BuiltInStrategy.BY_NAME.get(name)), report)
                .map(Strategy.class::cast);
    }

    private static List<Step> usual(Category category) {
        return switch (category) {
            case SESSION_ERROR -> steps("retry", "compact", "abort");
            case CONTEXT_WINDOW -> steps("truncate", "summarize", "abort");
            case EDIT_ERROR, JSON_ERROR -> steps("remind_and_retry");
            case EMPTY_RESPONSE ->
                List.of(new Step("remind_and_retry", new BuiltInStrategy.Remind(1, null), Json.object()));
            case TOOL_PAIR, GUARD_VIOLATION -> List.of();
        };
    }

    private static List<Step> steps(String... names) {
        DocumentNode none = DocumentNode.missing(Path.of(""));
        return Stream.of(names)
                .map(name -> new Step(name, builtIn(name, none, _ -> {}).orElseThrow(), Json.object()))
                .toList();
    }
}
