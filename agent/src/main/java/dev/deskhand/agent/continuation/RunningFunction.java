package dev.deskhand.agent.continuation;

import dev.deskhand.agent.extension.Condition;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.policy.ToolKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One function at work in one session, of which its conditions are asked. */
record RunningFunction(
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

    boolean evidenceMet() {
        return state.evidence.containsAll(function.requiredEvidence);
    }

    /** An extension's condition goes before a built-in one of the same name. */
    boolean holds(String name, String argument) {
        Optional<Condition> own = context.extensions().get().condition(name);
        if (own.isPresent()) {
            return ask(name, own.get(), argument);
        }
        return switch (name) {
            case "evidence_met" -> evidenceMet();
            case "tool_observed" -> state.tools.stream().anyMatch(tool -> ToolKind.covers(argument, tool));
            case "artifact_exists" -> facts.artifacts.containsKey(argument);
            case "plan_todos_complete" -> facts.todosComplete();
            case "plan_incomplete" -> facts.hasOpenStep(argument.isEmpty() ? "plan" : argument);
            case "turn_count" ->
                argument.matches("\\d{1,9}") && facts.turn - state.activatedAtTurn >= Integer.parseInt(argument);
            case "state_eq" -> {
                String[] pair = argument.split("=", 2);
                yield pair.length == 2 && pair[1].strip().equals(state.arguments.get(pair[0].strip()));
            }
            case "user_approval" -> facts.userWrote;
            case "signal_observed" -> state.signals.contains(argument);
            default -> false;
        };
    }

    void observe(String moment, HostEvent.@Nullable AfterTool call) {
        function.observe.forEach(rule -> rule.apply(moment, call, this));
    }

    private boolean ask(String name, Condition condition, String argument) {
        var scene = new Condition.Scene(
                context.session().caller(),
                context.session().id(),
                function.name,
                state.toJson(facts.turn),
                Map.copyOf(facts.artifacts),
                function.requiredEvidence,
                facts.userWrote);
        try {
            return condition.holds(argument, scene);
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(RunningFunction.class)
                    .warn("The condition {} counts as false: {}", name, e.getMessage());
            return false;
        }
    }
}
