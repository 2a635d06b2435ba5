package dev.deskhand.codex.graph;

import dev.deskhand.codex.plan.GraphDeclaration;
import dev.deskhand.codex.plan.GraphDeclaration.Edge;
import dev.deskhand.codex.plan.GraphDeclaration.Loop;
import dev.deskhand.codex.plan.GraphPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.NullNode;

/**
 * One pass through a plan, as its facts leave it. An edge has arrived while its source stands settled with its outcome.
 * An edge that leads back starts its target at once, and unsettles all that follows the target.
 */
final class GraphRun {
    /** Where one node stands. */
    static final class NodeState {
        /** Its latest attempt. */
        Optional<NodeAttempt> attempt = Optional.empty();

        /** Its latest accepted result, which outlives a loop's next round. */
        Optional<NodeAttempt> result = Optional.empty();

        /** Whether that result belongs to this round, so that its edges have arrived. */
        boolean standing;

        /** Whether a loop came round while it ran, so that it must run again before its edges count. */
        boolean outdated;

        /** Whether it starts whatever its join says, as an entry or the target of an edge that leads back. */
        boolean called;

        final List<NodeAttempt> callers = new ArrayList<>();
        int dispatchedAt;

        boolean hasNotUsed(NodeAttempt source) {
            return source.settledAt > dispatchedAt;
        }
    }

    /** How far a loop group has come. */
    static final class LoopProgress {
        int traversals;
        int unchanged;
        JsonNode token = MissingNode.getInstance();
    }

    final String id;
    final GraphPlan plan;
    final String reason;
    final long startedAt;
    final List<NodeAttempt> attempts = new ArrayList<>();

    /** Nodes that are dispatched and not settled. */
    final Set<String> unsettled = new LinkedHashSet<>();

    /** Nodes that something has reached since they last ran: all that can be due. */
    final Set<String> reached = new LinkedHashSet<>();

    Optional<GraphFact.Finished> finished = Optional.empty();

    private final Map<String, NodeState> nodes = new HashMap<>();
    private final Map<String, LoopProgress> rounds = new HashMap<>();

    GraphRun(String id, GraphPlan plan, String reason, long at) {
        this.id = id;
        this.plan = plan;
        this.reason = reason;
        startedAt = at;
        plan.routes().entries().forEach(entry -> call(entry, List.of()));
    }

    NodeState stateOf(String node) {
        return nodes.computeIfAbsent(node, _ -> new NodeState());
    }

    LoopProgress rounds(Loop loop) {
        return rounds.computeIfAbsent(loop.id(), _ -> new LoopProgress());
    }

    boolean executing() {
        return finished.isEmpty();
    }

    boolean stoppedByCommand() {
        return finished.filter(end -> !end.by().isEmpty()).isPresent();
    }

    GraphSnapshot.Phase phase() {
        return executing()
                ? GraphSnapshot.Phase.EXECUTING
                : stop().isEmpty() ? GraphSnapshot.Phase.COMPLETE : GraphSnapshot.Phase.STOPPED;
    }

    /** Why it ended before it was complete. */
    Optional<GraphSnapshot.Stop> stop() {
        return finished.filter(end -> !end.stop().isEmpty())
                .map(end -> new GraphSnapshot.Stop(end.stop(), end.detail()));
    }

    /** The node's latest accepted attempt, if it came to that outcome. */
    Optional<NodeAttempt> resultOf(String node, String outcome) {
        return stateOf(node)
                .result
                .filter(last -> last.accepted.orElseThrow().outcome().equals(outcome));
    }

    /** The latest attempt of each unsettled node. */
    Stream<NodeAttempt> underWay() {
        return unsettled.stream().flatMap(node -> stateOf(node).attempt.stream());
    }

    /** The results that start the node now; empty if it is not due. An entry is due with none. */
    Optional<List<NodeAttempt>> triggers(String node) {
        NodeState state = stateOf(node);
        if (unsettled.contains(node) || state.standing) {
            return Optional.empty();
        }
        List<NodeAttempt> arrived = arrived(node);
        if (state.called) {
            return Optional.of(Stream.concat(arrived.stream(), state.callers.stream())
                    .distinct()
                    .toList());
        }
        boolean fresh = arrived.stream().anyMatch(state::hasNotUsed);
        int needed = plan.node(node).join().needs(plan.routes().sources(node));
        return fresh && arrived.size() >= needed ? Optional.of(arrived) : Optional.empty();
    }

    List<NodeAttempt> arrived(String node) {
        return plan.routes().joining(node).stream()
                .filter(edge -> stateOf(edge.from()).standing)
                .flatMap(edge -> resultOf(edge.from(), edge.outcome()).stream())
                .toList();
    }

    void dispatched(NodeAttempt attempt, int sequence) {
        NodeState state = stateOf(attempt.node);
        attempts.add(attempt);
        state.attempt = Optional.of(attempt);
        // A retry stands in for the attempt before it, and uses up nothing that has arrived since.
        if (unsettled.add(attempt.node)) {
            reached.remove(attempt.node);
            state.dispatchedAt = sequence;
            state.called = false;
            state.callers.clear();
        }
    }

    void settled(NodeAttempt attempt, OutcomeSubmission result, boolean routes) {
        NodeState state = stateOf(attempt.node);
        unsettled.remove(attempt.node);
        state.result = Optional.of(attempt);
        state.standing = !state.outdated;
        state.outdated = false;
        if (!state.standing || !routes) {
            return;
        }
        plan.loopContinuedBy(attempt.node, result.outcome()).ifPresent(loop -> {
            LoopProgress count = rounds(loop);
            count.traversals++;
            count.unchanged = unchangedAfter(loop, result);
            count.token = tokenOf(loop, result);
        });
        var onward = new ArrayList<>(plan.taken(attempt.node, result.outcome()));
        List<Edge> back = onward.stream().filter(plan.routes()::leadsBack).toList();
        onward.removeAll(back);
        onward.forEach(edge -> reached.add(edge.to()));
        if (!back.isEmpty()) {
            // Going back unsettles this node too, so what it has just made due is called first.
            onward.forEach(edge -> triggers(edge.to()).ifPresent(sources -> call(edge.to(), sources)));
            back.forEach(edge -> {
                plan.routes().downstream(edge.to()).forEach(this::unsettle);
                call(edge.to(), List.of(attempt));
            });
        }
    }

    /** For how many rounds running the loop's subject would then have stayed the same. */
    int unchangedAfter(Loop loop, OutcomeSubmission result) {
        LoopProgress count = rounds(loop);
        return count.token.equals(tokenOf(loop, result)) ? count.unchanged + 1 : 0;
    }

    private static JsonNode tokenOf(Loop loop, OutcomeSubmission result) {
        GraphDeclaration.Stall progress = loop.progress();
        JsonNode token = progress == null || progress.subject() == null
                ? result.data()
                : result.data().path(progress.subject());
        return token.isMissingNode() ? NullNode.getInstance() : token;
    }

    private void unsettle(String node) {
        stateOf(node).standing = false;
        stateOf(node).outdated = unsettled.contains(node);
    }

    private void call(String node, List<NodeAttempt> callers) {
        stateOf(node).called = true;
        stateOf(node).callers.addAll(callers);
        reached.add(node);
    }
}
