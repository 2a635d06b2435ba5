package dev.deskhand.codex.graph;

import dev.deskhand.codex.plan.GraphDeclaration;
import dev.deskhand.codex.plan.GraphPlan;
import dev.deskhand.core.caller.Caller;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * Something in a graph that a person may want to hear of.
 *
 * @param thread the id of the declaring thread
 * @param node empty where it concerns the whole run
 * @param summary one line with nothing that a worker wrote
 */
public record GraphMilestone(Kind kind, Caller caller, String thread, String graph, String node, String summary) {
    public enum Kind {
        NODE_SETTLED,
        LOOP_FINISHED,
        APPROVAL_PENDING,
        ATTENTION,
        RUN_FINISHED
    }

    /** Those that a stored change brings. */
    static List<GraphMilestone> of(GraphTransaction transaction, Caller caller) {
        GraphState graph = transaction.graph;
        var all = new ArrayList<GraphMilestone>();
        BiFunction<Kind, String, Consumer<String>> add = (kind, node) -> what -> all.add(
                new GraphMilestone(kind, caller, graph.declarer, graph.id.name(), node, graph.id.name() + ": " + what));
        for (GraphFact fact : transaction.facts) {
            switch (fact) {
                case GraphFact.Settled(String attempt, OutcomeSubmission result, boolean routes) -> {
                    String node = graph.attempt(attempt).node;
                    add.apply(Kind.NODE_SETTLED, node).accept(node + " settled as " + result.outcome());
                    graph.plan.loopsOf(node).stream()
                            .filter(loop -> routes
                                    ? leaves(graph.plan, loop, node, result.outcome())
                                    : result.outcome().equals(loop.continuationOutcome()))
                            .forEach(loop -> add.apply(Kind.LOOP_FINISHED, node)
                                    .accept("the loop " + loop.id() + (routes ? " ended" : " was stopped")));
                }
                case GraphFact.ApprovalRequested request -> {
                    String node = graph.attempt(request.attempt()).node;
                    add.apply(Kind.APPROVAL_PENDING, node).accept(node + " waits for approval");
                }
                case GraphFact.Ended end
                when graph.attempt(end.attempt()).open() -> {
                    String node = graph.attempt(end.attempt()).node;
                    add.apply(Kind.ATTENTION, node).accept(node + " ended with no outcome");
                }
                case GraphFact.Controlled control
                when control.by().equals(AttemptSupervisor.WATCHDOG) -> {
                    String node = graph.attempt(control.attempt()).node;
                    add.apply(Kind.ATTENTION, node).accept(node + " ran out of time");
                }
                case GraphFact.Finished end ->
                    add.apply(Kind.RUN_FINISHED, "")
                            .accept(end.stop().isEmpty() ? "complete" : "stopped (" + end.stop() + ")");
                default -> {}
            }
        }
        return all;
    }

    /** Other members of a loop may have an outcome of the exit's name, which keeps the work inside. */
    private static boolean leaves(GraphPlan plan, GraphDeclaration.Loop loop, String node, String outcome) {
        return outcome.equals(loop.exitOutcome())
                && plan.taken(node, outcome).stream()
                        .noneMatch(edge -> loop.nodes().contains(edge.to()));
    }
}
