package dev.deskhand.codex.graph;

import dev.deskhand.codex.plan.GraphDeclaration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which nodes start, and when a run is over. */
final class NodeDispatcher {
    private NodeDispatcher() {}

    /** Dispatches what is due, as far as the budget and the number of workers allow. */
    static void advance(GraphTransaction transaction, String owner, int maxWorkers) {
        GraphRun run = transaction.graph.run();
        if (!run.executing()) {
            return;
        }
        long free = maxWorkers - run.underWay().filter(NodeAttempt::holdsPlace).count();
        var due = new ArrayList<GraphFact.Dispatched>();
        boolean waiting = false;
        for (String node : run.reached) {
            Optional<List<NodeAttempt>> triggers = run.triggers(node);
            waiting |= triggers.isPresent();
            if (waiting && (due.size() >= free || !affords(run, due.size() + 1))) {
                break;
            }
            if (triggers.isPresent() && missingInputs(run, node).isEmpty()) {
                due.add(new GraphFact.Dispatched(node, owner, inputs(run, node, triggers.get())));
            }
        }
        due.forEach(transaction::add);
        if (run.unsettled.isEmpty()) {
            conclude(transaction, waiting);
        }
    }

    static boolean affords(GraphRun run, int more) {
        Integer most = run.plan.declaration().budget().maxExecutions();
        return most == null || run.attempts.size() + more <= most;
    }

    /** The required inputs that no accepted result provides. */
    static List<String> missingInputs(GraphRun run, String node) {
        return run.plan.node(node).namedInputs().stream()
                .filter(input -> input.when() == null
                        && run.resultOf(input.from(), input.outcome()).isEmpty())
                .map(input -> input.from() + " (" + input.outcome() + ")")
                .toList();
    }

    private static void conclude(GraphTransaction transaction, boolean waiting) {
        GraphRun run = transaction.graph.run();
        if (waiting && !affords(run, 1)) {
            transaction.add(new GraphFact.Finished(
                    "budget-exhausted", "max_executions (" + run.attempts.size() + ") is used up", ""));
        } else if (!waiting) {
            String stuck = run.reached.stream()
                    .filter(node -> !run.stateOf(node).standing)
                    .filter(node -> run.arrived(node).stream().anyMatch(run.stateOf(node)::hasNotUsed))
                    .collect(Collectors.joining(", "));
            String why = "the join of " + stuck + " waits for a branch that was not taken";
            transaction.add(
                    stuck.isEmpty()
                            ? new GraphFact.Finished("", "", "")
                            : new GraphFact.Finished("unreachable-pending-node", why, ""));
        }
    }

    private static List<String> inputs(GraphRun run, String node, List<NodeAttempt> triggers) {
        List<GraphDeclaration.Input> declared = run.plan.node(node).inputs();
        Stream<NodeAttempt> results = declared == null
                ? triggers.stream()
                : declared.stream()
                        .flatMap(input -> run
                                .resultOf(input.from(), input.outcome())
                                .filter(result -> input.when() == null || triggers.contains(result))
                                .stream());
        return results.map(result -> result.id).distinct().toList();
    }
}
