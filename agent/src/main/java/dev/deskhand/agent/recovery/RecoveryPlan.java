package dev.deskhand.agent.recovery;

import dev.deskhand.agent.extension.Category;
import dev.deskhand.agent.extension.ExtensionRegistry;
import dev.deskhand.agent.extension.Strategy;
import dev.deskhand.agent.role.ModelAliases;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        Optional<Strategy> strategy = extensions.strategy(name, category);
        if (strategy.isEmpty()) {
            Optional<BuiltInStrategy> remedy = BuiltInStrategy.named(name);
            remedy.ifPresent(known -> known.check(entry.at("config"), report));
            strategy = remedy.map(Strategy.class::cast);
        }
        if (strategy.isEmpty()) {
            report.accept(entry.at("strategy")
                    .broken(
                            Texts.quote(name) + " is no strategy for " + category.key() + ", so the step is dropped",
                            "name one of " + BuiltInStrategy.names() + ", or declare it under extensions"));
        }
        JsonNode config = entry.at("config").absent()
                ? Json.object()
                : entry.at("config").json().deepCopy();
        if (config instanceof ObjectNode keys && keys.path("model").isString()) {
            keys.put("model", aliases.resolve(keys.path("model").stringValue()));
        }
        return strategy.map(known -> new Step(name, known, config));
    }

    private static List<Step> usual(Category category) {
        return switch (category) {
            case SESSION_ERROR -> steps(BuiltInStrategy.RETRY, BuiltInStrategy.COMPACT, BuiltInStrategy.ABORT);
            case CONTEXT_WINDOW -> steps(BuiltInStrategy.TRUNCATE, BuiltInStrategy.SUMMARIZE, BuiltInStrategy.ABORT);
            case EDIT_ERROR, JSON_ERROR -> steps(BuiltInStrategy.REMIND_AND_RETRY);
            case EMPTY_RESPONSE ->
                List.of(new Step(
                        BuiltInStrategy.REMIND_AND_RETRY.key(),
                        BuiltInStrategy.REMIND_AND_RETRY,
                        Json.object().put("max_retries", 1)));
            case TOOL_PAIR, GUARD_VIOLATION -> List.of();
        };
    }

    private static List<Step> steps(BuiltInStrategy... remedies) {
        return Stream.of(remedies)
                .map(remedy -> new Step(remedy.key(), remedy, Json.object()))
                .toList();
    }
}
