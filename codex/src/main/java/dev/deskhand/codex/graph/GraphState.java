package dev.deskhand.codex.graph;

import static java.util.Objects.requireNonNull;

import dev.deskhand.codex.plan.GraphPlan;
import dev.deskhand.codex.plan.GraphRefusal;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A stored plan and the sum of its facts. Only the {@link GraphEngine}'s lock guards it. */
final class GraphState {
    final long key;
    final GraphId id;
    final String declarer;
    final String revision;
    final GraphPlan plan;
    final List<GraphRun> runs = new ArrayList<>();

    /** How many facts it has. */
    int sequence;

    long updatedAt;

    private final Map<String, NodeAttempt> attempts = new HashMap<>();
    private final Map<String, Integer> dispatches = new HashMap<>();

    GraphState(long key, GraphId id, String declarer, String revision, GraphPlan plan) {
        this.key = key;
        this.id = id;
        this.declarer = declarer;
        this.revision = revision;
        this.plan = plan;
    }

    GraphRun run() {
        return runs.getLast();
    }

    /** The run of that id, or without one the latest. */
    GraphRun run(@Nullable String wanted) {
        List<String> ids = runs.stream().map(run -> run.id).toList();
        if (wanted != null && !ids.contains(wanted)) {
            throw Failure.invalid(GraphRefusal.noneOf(wanted, "a run", ids), "leave run_id out for the latest");
        }
        return wanted == null ? run() : runs.get(ids.indexOf(wanted));
    }

    NodeAttempt attempt(String attemptId) {
        return requireNonNull(attempts.get(attemptId), attemptId);
    }

    Optional<NodeAttempt> findAttempt(String attemptId) {
        return Optional.ofNullable(attempts.get(attemptId));
    }

    void apply(GraphFact fact, long at) {
        sequence++;
        updatedAt = at;
        switch (fact) {
            case GraphFact.RunStarted(String reason) ->
                runs.add(new GraphRun("run-" + (runs.size() + 1), plan, reason, at));
            case GraphFact.Dispatched dispatch -> {
                int number = dispatches.merge(dispatch.node(), 1, Integer::sum);
                var attempt = new NodeAttempt(dispatch.node() + "#" + number, run(), dispatch, at);
                attempts.put(attempt.id, attempt);
                run().dispatched(attempt, sequence);
            }
            case GraphFact.ThreadBound(String attempt, String thread) -> attempt(attempt).thread = thread;
            case GraphFact.TurnStarted(String attempt, String turn) -> attempt(attempt).turn = turn;
            case GraphFact.Ended end -> attempt(end.attempt()).ended = Optional.of(end);
            case GraphFact.Rejected rejection ->
                attempt(rejection.attempt()).rejections.add(rejection);
            case GraphFact.Settled(String attemptId, OutcomeSubmission result, boolean routes) -> {
                NodeAttempt attempt = attempt(attemptId);
                attempt.accepted = Optional.of(result);
                attempt.settledAt = sequence;
                attempt.run.settled(attempt, result, routes);
            }
            case GraphFact.Controlled control
            when control.command() == GraphControlRequest.Command.RETRY ->
                attempt(control.attempt()).retry = Optional.of(control);
            case GraphFact.Controlled control -> attempt(control.attempt()).control = Optional.of(control);
            case GraphFact.ApprovalRequested request -> {
                attempt(request.attempt()).approval = Optional.of(request);
                attempt(request.attempt()).decision = Optional.empty();
            }
            case GraphFact.ApprovalDecided decision -> attempt(decision.attempt()).decision = Optional.of(decision);
            case GraphFact.Finished end -> run().finished = Optional.of(end);
        }
    }

    GraphSnapshot.Heading heading(GraphRun run) {
        return new GraphSnapshot.Heading(id.name(), run.id, run.phase());
    }

    /** This graph, for the one thread that may wait on it or control it. */
    GraphState declaredBy(String thread) {
        if (!declarer.equals(thread)) {
            throw new Failure(
                    Code.POLICY_DENIED,
                    "only the thread that declared " + Texts.quote(id.name()) + " may wait on it or control it",
                    "read it with graph_status, or resume thread " + declarer);
        }
        return this;
    }
}
