package dev.deskhand.codex.graph;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.codex.plan.Declaration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides which nodes start, and when a run is over. */
final class Dispatching {
    private Dispatching() {}

    /** Dispatches what is due, as far as the budget and the number of workers allow. */
    static void advance(Change change, String owner, int maxWorkers) {
        Run run = change.graph.run();
        if (!run.executing()) {
            return;
        }
        long free = maxWorkers - run.underWay().filter(Attempt::holdsPlace).count();
        var due = new ArrayList<Fact.Dispatched>();
        boolean waiting = false;
        for (String node : run.reached) {
            Optional<List<Attempt>> triggers = run.triggers(node);
            waiting |= triggers.isPresent();
            if (waiting && (due.size() >= free || !affords(change.graph, due.size() + 1))) {
                break;
            }
            triggers.filter(sources -> missingInputs(change.graph, run, node).isEmpty())
                    .ifPresent(
                            sources -> due.add(new Fact.Dispatched(node, owner, inputs(change.graph, node, sources))));
        }
        due.forEach(change::add);
        if (run.unsettled.isEmpty()) {
            conclude(change, waiting);
        }
    }

    static boolean affords(Graph graph, int more) {
        Integer most = graph.plan.declaration().budget().maxExecutions();
        return most == null || graph.run().attempts.size() + more <= most;
    }

    /** The required inputs that no accepted result provides. */
    static List<String> missingInputs(Graph graph, Run run, String node) {
        return requireNonNullElse(graph.plan.node(node).inputs(), List.<Declaration.Input>of()).stream()
                .filter(input -> input.when() == null && resultFor(run, input).isEmpty())
                .map(input -> input.from() + " (" + input.outcome() + ")")
                .toList();
    }

    private static void conclude(Change change, boolean waiting) {
        Run run = change.graph.run();
        if (waiting && !affords(change.graph, 1)) {
            change.add(new Fact.Finished(
                    "budget-exhausted", "max_executions (" + run.attempts.size() + ") is used up", ""));
        } else if (!waiting) {
            List<String> stuck = run.reached.stream()
                    .filter(node -> !run.place(node).standing
                            && run.arrived(node).stream()
                                    .anyMatch(source -> source.settledAt > run.place(node).dispatchedAt))
                    .toList();
            change.add(
                    stuck.isEmpty()
                            ? new Fact.Finished("", "", "")
                            : new Fact.Finished(
                                    "unreachable-pending-node",
                                    "the join of " + String.join(", ", stuck)
                                            + " waits for a branch that was not taken",
                                    ""));
        }
    }

    private static List<String> inputs(Graph graph, String node, List<Attempt> triggers) {
        List<Declaration.Input> declared = graph.plan.node(node).inputs();
        Stream<Attempt> results = declared == null
                ? triggers.stream()
                : declared.stream()
                        .flatMap(input -> resultFor(graph.run(), input)
                                .filter(result -> input.when() == null || triggers.contains(result))
                                .stream());
        return results.map(result -> result.id).distinct().toList();
    }

    private static Optional<Attempt> resultFor(Run run, Declaration.Input input) {
        return run.place(input.from()).result.filter(result -> result.settledAs(input.outcome()));
    }
}
