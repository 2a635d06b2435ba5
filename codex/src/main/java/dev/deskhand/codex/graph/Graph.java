package dev.deskhand.codex.graph;

import static java.util.Objects.requireNonNull;

import dev.deskhand.codex.plan.Plan;
import dev.deskhand.codex.plan.Refusal;
import dev.deskhand.core.failure.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A stored plan and the sum of its facts. Only its {@link Ledger}'s lock guards it. */
final class Graph {
    final long key;
    final GraphId id;
    final String declarer;
    final String revision;
    final Plan plan;
    final List<Run> runs = new ArrayList<>();

    /** How many facts it has. */
    int sequence;

    long updatedAt;

    private final Map<String, Attempt> attempts = new HashMap<>();
    private final Map<String, Integer> dispatches = new HashMap<>();

    Graph(long key, GraphId id, String declarer, String revision, Plan plan) {
        this.key = key;
        this.id = id;
        this.declarer = declarer;
        this.revision = revision;
        this.plan = plan;
    }

    Run run() {
        return runs.getLast();
    }

    /** The run of that id, or without one the latest. */
    Run run(@Nullable String wanted) {
        return wanted == null
                ? run()
                : runs.stream()
                        .filter(run -> run.id.equals(wanted))
                        .findFirst()
                        .orElseThrow(() -> Failure.invalid(
                                Refusal.noneOf(
                                        wanted,
                                        "a run",
                                        runs.stream().map(run -> run.id).toList()),
                                "leave run_id out for the latest"));
    }

    Attempt attempt(String attemptId) {
        return requireNonNull(attempts.get(attemptId), attemptId);
    }

    Optional<Attempt> findAttempt(String attemptId) {
        return Optional.ofNullable(attempts.get(attemptId));
    }

    void apply(Fact fact, long at) {
        sequence++;
        updatedAt = at;
        switch (fact) {
            case Fact.RunStarted(String reason) -> runs.add(new Run("run-" + (runs.size() + 1), plan, reason, at));
            case Fact.Dispatched dispatch -> {
                int number = dispatches.merge(dispatch.node(), 1, Integer::sum);
                var attempt = new Attempt(dispatch.node() + "#" + number, run(), dispatch, at);
                attempts.put(attempt.id, attempt);
                run().dispatched(attempt, sequence);
            }
            case Fact.ThreadBound(String attempt, String thread) -> attempt(attempt).thread = thread;
            case Fact.TurnStarted(String attempt, String turn) -> attempt(attempt).turn = turn;
            case Fact.Ended end -> attempt(end.attempt()).ended = Optional.of(end);
            case Fact.Rejected rejection ->
                attempt(rejection.attempt()).rejections.add(rejection);
            case Fact.Settled(String attemptId, Submission result, boolean routes) -> {
                Attempt attempt = attempt(attemptId);
                attempt.accepted = Optional.of(result);
                attempt.settledAt = sequence;
                attempt.run.settled(attempt, result, routes);
            }
            case Fact.Controlled control
            when control.command().equals(Order.Command.RETRY.toString()) ->
                attempt(control.attempt()).retry = Optional.of(control);
            case Fact.Controlled control -> attempt(control.attempt()).control = Optional.of(control);
            case Fact.ApprovalRequested request -> {
                attempt(request.attempt()).approval = Optional.of(request);
                attempt(request.attempt()).decision = Optional.empty();
            }
            case Fact.ApprovalDecided decision -> attempt(decision.attempt()).decision = Optional.of(decision);
            case Fact.Finished end -> run().finished = Optional.of(end);
        }
    }
}
