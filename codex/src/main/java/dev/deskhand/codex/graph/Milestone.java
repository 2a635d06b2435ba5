package dev.deskhand.codex.graph;

import dev.deskhand.codex.plan.Declaration;
import dev.deskhand.codex.plan.Plan;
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
public record Milestone(Kind kind, Caller caller, String thread, String graph, String node, String summary) {
    public enum Kind {
        NODE_SETTLED,
        LOOP_FINISHED,
        APPROVAL_PENDING,
        ATTENTION,
        RUN_FINISHED
    }

    /** Those that a stored change brings. */
    static List<Milestone> of(Change change, Caller caller) {
        Graph graph = change.graph;
        var all = new ArrayList<Milestone>();
        BiFunction<Kind, String, Consumer<String>> add = (kind, node) -> what -> all.add(
                new Milestone(kind, caller, graph.declarer, graph.id.name(), node, graph.id.name() + ": " + what));
        for (Fact fact : change.facts) {
            switch (fact) {
                case Fact.Settled(String attempt, Submission result, boolean routes) -> {
                    String node = graph.attempt(attempt).node;
                    add.apply(Kind.NODE_SETTLED, node).accept(node + " settled as " + result.outcome());
                    graph.plan.loopsOf(node).stream()
                            .filter(loop -> routes
                                    ? leaves(graph.plan, loop, node, result.outcome())
                                    : result.outcome().equals(loop.continuationOutcome()))
                            .forEach(loop -> add.apply(Kind.LOOP_FINISHED, node)
                                    .accept("the loop " + loop.id() + (routes ? " ended" : " was stopped")));
                }
                case Fact.ApprovalRequested request -> {
                    String node = graph.attempt(request.attempt()).node;
                    add.apply(Kind.APPROVAL_PENDING, node).accept(node + " waits for approval");
                }
                case Fact.Ended end
                when graph.attempt(end.attempt()).open() -> {
                    String node = graph.attempt(end.attempt()).node;
                    add.apply(Kind.ATTENTION, node).accept(node + " ended with no outcome");
                }
                case Fact.Controlled control
                when control.by().equals(Job.WATCHDOG) -> {
                    String node = graph.attempt(control.attempt()).node;
                    add.apply(Kind.ATTENTION, node).accept(node + " ran out of time");
                }
                case Fact.Finished end ->
                    add.apply(Kind.RUN_FINISHED, "")
                            .accept(end.stop().isEmpty() ? "complete" : "stopped (" + end.stop() + ")");
                default -> {}
            }
        }
        return all;
    }

    /** Other members of a loop may have an outcome of the exit's name, which keeps the work inside. */
    private static boolean leaves(Plan plan, Declaration.Loop loop, String node, String outcome) {
        return outcome.equals(loop.exitOutcome())
                && plan.taken(node, outcome).stream()
                        .noneMatch(edge -> loop.nodes().contains(edge.to()));
    }
}
