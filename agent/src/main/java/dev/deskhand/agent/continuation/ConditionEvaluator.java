package dev.deskhand.agent.continuation;

import dev.deskhand.agent.extension.Condition;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Works out the conditions of one function in one session. */
record ConditionEvaluator(
        FunctionDefinition function, FunctionState state, SessionFacts facts, ActiveFunctions.Context context) {
    static final List<String> BUILT_IN = List.of(
            "evidence_met",
            "tool_observed",
            "artifact_exists",
            "plan_todos_complete",
            "plan_incomplete",
            "turn_count",
            "state_eq",
            "user_approval",
            "signal_observed");

    boolean holds(FunctionCondition condition) {
        return switch (condition) {
            case FunctionCondition.Named(String name, String argument) -> holds(name, argument);
            case FunctionCondition.All(var parts) -> parts.stream().allMatch(this::holds);
            case FunctionCondition.Any(var parts) -> parts.stream().anyMatch(this::holds);
            case FunctionCondition.Not(var part) -> !holds(part);
            case FunctionCondition.Constant(boolean value) -> value;
        };
    }

    boolean evidenceMet() {
        return state.evidence.containsAll(function.requiredEvidence);
    }

    private boolean holds(String name, String argument) {
        Optional<Condition> own = context.extensions().get().condition(name);
        if (own.isPresent()) {
            return ask(name, own.get(), argument);
        }
        return switch (name) {
            case "evidence_met" -> evidenceMet();
            case "tool_observed" -> state.tools.contains(argument);
            case "artifact_exists" -> facts.artifacts.containsKey(argument);
            case "plan_todos_complete" -> facts.todosComplete();
            case "plan_incomplete" -> facts.hasOpenStep(argument.isEmpty() ? "plan" : argument);
            case "turn_count" ->
                argument.matches("\\d{1,9}") && facts.turn - state.activatedAtTurn >= Integer.parseInt(argument);
            case "state_eq" -> {
                String[] pair = argument.split("=", 2);
                yield pair.length == 2 && pair[1].strip().equals(state.values.get(pair[0].strip()));
            }
            case "user_approval" -> facts.userWrote;
            case "signal_observed" -> facts.signals.contains(argument);
            default -> false;
        };
    }

    private boolean ask(String name, Condition condition, String argument) {
        try {
            return condition.holds(
                    argument,
                    new Condition.Scene(
                            context.session().caller(),
                            context.session().id(),
                            function.name,
                            state.toJson(facts.turn),
                            Map.copyOf(facts.artifacts),
                            function.requiredEvidence,
                            facts.userWrote));
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(ConditionEvaluator.class)
                    .warn("The condition {} counts as false: {}", name, e.getMessage());
            return false;
        }
    }
}
