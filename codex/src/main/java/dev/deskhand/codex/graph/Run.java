package dev.deskhand.codex.graph;

import dev.deskhand.codex.plan.Declaration;
import dev.deskhand.codex.plan.Declaration.Edge;
import dev.deskhand.codex.plan.Declaration.Loop;
import dev.deskhand.codex.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.NullNode;

/**
 * One pass through a plan, as its facts leave it. An edge has arrived while its source stands settled with its outcome.
 * An edge that leads back starts its target at once, and unsettles all that follows the target.
 */
final class Run {
    /** Where one node stands. */
    static final class Place {
        /** Its latest attempt. */
        Optional<Attempt> attempt = Optional.empty();

        /** Its latest accepted result, which outlives a loop's next round. */
        Optional<Attempt> result = Optional.empty();

        /** Whether that result belongs to this round, so that its edges have arrived. */
        boolean standing;

        /** Whether a loop came round while it ran, so that it must run again before its edges count. */
        boolean outdated;

        /** Whether it starts whatever its join says, as an entry or the target of an edge that leads back. */
        boolean called;

        final List<Attempt> callers = new ArrayList<>();
        int dispatchedAt;
    }

    /** How far a loop group has come. */
    static final class Rounds {
        int traversals;
        int unchanged;
        JsonNode token = MissingNode.getInstance();
    }

    final String id;
    final String reason;
    final long startedAt;
    final List<Attempt> attempts = new ArrayList<>();

    /** Nodes that are dispatched and not settled. */
    final Set<String> unsettled = new LinkedHashSet<>();

    /** Nodes that something has reached since they last ran: all that can be due. */
    final Set<String> reached = new LinkedHashSet<>();

    Optional<Fact.Finished> finished = Optional.empty();

    private final Plan plan;
    private final Map<String, Place> places = new HashMap<>();
    private final Map<String, Rounds> rounds = new HashMap<>();

    Run(String id, Plan plan, String reason, long at) {
        this.id = id;
        this.plan = plan;
        this.reason = reason;
        startedAt = at;
        plan.routes().entries().forEach(entry -> call(entry, List.of()));
    }

    Place place(String node) {
        return places.computeIfAbsent(node, _ -> new Place());
    }

    Rounds rounds(Loop loop) {
        return rounds.computeIfAbsent(loop.id(), _ -> new Rounds());
    }

    boolean executing() {
        return finished.isEmpty();
    }

    boolean stoppedByCommand() {
        return finished.filter(end -> !end.by().isEmpty()).isPresent();
    }

    String phase() {
        return finished.map(end -> end.stop().isEmpty() ? "complete" : "stopped")
                .orElse("executing");
    }

    /** The latest attempt of each unsettled node. */
    Stream<Attempt> underWay() {
        return unsettled.stream().flatMap(node -> place(node).attempt.stream());
    }

    /** The results that start the node now; empty if it is not due. An entry is due with none. */
    Optional<List<Attempt>> triggers(String node) {
        Place place = place(node);
        if (unsettled.contains(node) || place.standing) {
            return Optional.empty();
        }
        List<Attempt> arrived = arrived(node);
        if (place.called) {
            return Optional.of(Stream.concat(arrived.stream(), place.callers.stream())
                    .distinct()
                    .toList());
        }
        boolean fresh = arrived.stream().anyMatch(source -> source.settledAt > place.dispatchedAt);
        return fresh
                        && arrived.size()
                                >= plan.node(node).join().needs(plan.routes().sources(node))
                ? Optional.of(arrived)
                : Optional.empty();
    }

    List<Attempt> arrived(String node) {
        return plan.routes().joining(node).stream()
                .filter(edge -> place(edge.from()).standing)
                .flatMap(edge -> place(edge.from()).result.filter(last -> last.settledAs(edge.outcome())).stream())
                .toList();
    }

    void dispatched(Attempt attempt, int sequence) {
        Place place = place(attempt.node);
        attempts.add(attempt);
        place.attempt = Optional.of(attempt);
        // A retry stands in for the attempt before it, and uses up nothing that has arrived since.
        if (unsettled.add(attempt.node)) {
            reached.remove(attempt.node);
            place.dispatchedAt = sequence;
            place.called = false;
            place.callers.clear();
        }
    }

    void settled(Attempt attempt, Submission result, boolean routes) {
        Place place = place(attempt.node);
        unsettled.remove(attempt.node);
        place.result = Optional.of(attempt);
        place.standing = !place.outdated;
        place.outdated = false;
        if (!place.standing || !routes) {
            return;
        }
        plan.loopContinuedBy(attempt.node, result.outcome()).ifPresent(loop -> {
            Rounds count = rounds(loop);
            count.traversals++;
            count.unchanged = unchangedAfter(loop, result);
            count.token = tokenOf(loop, result);
        });
        Map<Boolean, List<Edge>> edges = plan.taken(attempt.node, result.outcome()).stream()
                .collect(Collectors.partitioningBy(plan.routes()::leadsBack));
        List<Edge> onward = edges.getOrDefault(false, List.of());
        List<Edge> back = edges.getOrDefault(true, List.of());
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
    int unchangedAfter(Loop loop, Submission result) {
        Rounds count = rounds(loop);
        return count.token.equals(tokenOf(loop, result)) ? count.unchanged + 1 : 0;
    }

    private static JsonNode tokenOf(Loop loop, Submission result) {
        Declaration.Stall progress = loop.progress();
        JsonNode token = progress == null || progress.subject() == null
                ? result.data()
                : result.data().path(progress.subject());
        return token.isMissingNode() ? NullNode.getInstance() : token;
    }

    private void unsettle(String node) {
        place(node).standing = false;
        place(node).outdated = unsettled.contains(node);
    }

    private void call(String node, List<Attempt> callers) {
        place(node).called = true;
        place(node).callers.addAll(callers);
        reached.add(node);
    }
}
