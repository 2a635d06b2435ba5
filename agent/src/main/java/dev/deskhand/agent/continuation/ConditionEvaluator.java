package dev.deskhand.agent.continuation;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.agent.extension.Condition;
import dev.deskhand.agent.extension.ExtensionRegistry;
import dev.deskhand.agent.role.RoleFunction;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Works out the conditions of one function: names, or nested {@code all}, {@code any} and {@code not}. */
record ConditionEvaluator(
        RoleFunction function, FunctionState standing, SessionFacts notes, ActiveFunctions.Context scene) {
    private static final Pattern CALL = Pattern.compile("(?s)\\s*+([^(\\s]++)\\s*+(?:\\((.*)\\))?\\s*");

    private static final List<String> BUILT_IN = List.of(
            "evidence_met",
            "tool_observed",
            "artifact_exists",
            "plan_todos_complete",
            "plan_incomplete",
            "turn_count",
            "state_eq",
            "user_approval",
            "signal_observed");

    /** Reports each name in a condition that nothing answers to. */
    static void check(DocumentNode condition, ExtensionRegistry extensions, Consumer<DoctorFinding> report) {
        condition.items().forEach(item -> check(item, extensions, report));
        condition.entries().values().forEach(part -> check(part, extensions, report));
        String name = condition.json().stringValue("").split("\\(", 2)[0].strip();
        if (!name.isEmpty()
                && !BUILT_IN.contains(name)
                && extensions.condition(name).isEmpty()) {
            report.accept(condition.broken(
                    Texts.quote(name) + " is no condition, so it is never true",
                    Spelling.nearest(name, BUILT_IN)
                            .map(near -> "write " + near)
                            .orElse("declare it under extensions.conditions")));
        }
    }

    static List<String> names(DocumentNode list) {
        return list.names(_ -> {}).stream()
                .flatMap(name -> name.text().stream())
                .toList();
    }

    boolean holds(JsonNode condition) {
        if (condition.isString()) {
            Matcher call = CALL.matcher(condition.stringValue());
            return call.matches()
                    && holds(
                            call.group(1), requireNonNullElse(call.group(2), "").strip());
        } else if (condition.has("all")) {
            return condition.path("all").valueStream().allMatch(this::holds);
        } else if (condition.has("any")) {
            return condition.path("any").valueStream().anyMatch(this::holds);
        }
        return condition.has("not") ? !holds(condition.path("not")) : condition.booleanValue(false);
    }

    boolean evidenceMet() {
        return standing.evidence.containsAll(requiredEvidence());
    }

    private List<String> requiredEvidence() {
        return names(function.front().at("requires_evidence"));
    }

    private boolean holds(String name, String argument) {
        Optional<Condition> own = scene.extensions().get().condition(name);
        if (own.isPresent()) {
            return ask(name, own.get(), argument);
        }
        return switch (name) {
            case "evidence_met" -> evidenceMet();
            case "tool_observed" -> standing.tools.contains(argument);
            case "artifact_exists" -> notes.artifacts.containsKey(argument);
            case "plan_todos_complete" -> notes.todosComplete();
            case "plan_incomplete" -> notes.hasOpenStep(argument.isEmpty() ? "plan" : argument);
            case "turn_count" ->
                argument.matches("\\d{1,9}") && notes.turn - standing.activatedAtTurn >= Integer.parseInt(argument);
            case "state_eq" -> {
                String[] pair = argument.split("=", 2);
                yield pair.length == 2 && pair[1].strip().equals(standing.values.get(pair[0].strip()));
            }
            case "user_approval" -> notes.userWrote;
            case "signal_observed" -> notes.signals.contains(argument);
            default -> false;
        };
    }

    private boolean ask(String name, Condition condition, String argument) {
        try {
            return condition.holds(
                    argument,
                    new Condition.Scene(
                            scene.session().caller(),
                            scene.session().id(),
                            function.name(),
                            standing.toJson(notes.turn),
                            Map.copyOf(notes.artifacts),
                            requiredEvidence(),
                            notes.userWrote));
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(ConditionEvaluator.class)
                    .warn("The condition {} counts as false: {}", name, e.getMessage());
            return false;
        }
    }
}
