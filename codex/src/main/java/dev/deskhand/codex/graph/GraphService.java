package dev.deskhand.codex.graph;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.deskhand.agent.host.EmergencyStop;
import dev.deskhand.codex.graph.GraphControlRequest.Command;
import dev.deskhand.codex.plan.GraphPlan;
import dev.deskhand.codex.plan.GraphRefusal;
import dev.deskhand.codex.plan.GraphSettings;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One user's graphs. Making this opens nothing, and opening it starts nothing. */
public final class GraphService implements AutoCloseable {
    /** How long a command waits for Codex to confirm that a turn has stopped. */
    private static final Duration CONFIRMATION = Duration.ofSeconds(2);

    /** What a declaration or a command did. */
    public record Applied(
            @JsonUnwrapped GraphSnapshot.Heading heading,
            @Nullable String planRevision,
            @Nullable Command command,
            SubmissionReceipt.Verdict verdict,
            List<String> dispatched,
            @Nullable List<Cancellation> cancellations) {}

    public record Cancellation(String attemptId, GraphSnapshot.Interruption result) {}

    /** @param timedOut whether there is no news, and workers are still running */
    public record Waited(GraphSnapshot snapshot, boolean timedOut) {}

    private final GraphEngine engine;

    /** The notices that each graph's waiter has already been given. */
    private final Map<GraphId, Set<GraphSnapshot.Notice>> told = new ConcurrentHashMap<>();

    /** The listener must not block. */
    public GraphService(Path file, Consumer<GraphMilestone> listener) {
        engine = new GraphEngine(file, listener);
    }

    /** Stores a plan and starts its entry nodes. The same plan again changes nothing. */
    public Applied declare(GraphId id, String thread, GraphPlan plan, LaunchAuthority authority) {
        refuseIfPaused(authority);
        GraphTransaction made = engine.declare(id, thread, plan, authority, transaction -> {
            if (transaction.graph.runs.isEmpty()) {
                transaction.add(new GraphFact.RunStarted(""));
            } else if (!transaction.graph.declarer.equals(thread)) {
                throw new GraphRefusal("name-taken", "another thread has declared a graph of this name", "name")
                        .failure("choose another name");
            } else if (!transaction.graph.plan.declaration().equals(plan.declaration())) {
                throw new GraphRefusal("plan-changed", "a graph of this name has another plan", "name")
                        .failure("choose another name");
            }
        });
        return engine.read(id, graph -> applied(graph, made, null, null));
    }

    /** Waits until the run is over, has a new notice, or has nothing left that could move it on. */
    public Waited await(GraphId id, String thread, @Nullable String runId, Deadline deadline) {
        String run = engine.read(id, graph -> graph.declaredBy(thread).run(runId).id);
        Set<GraphSnapshot.Notice> known = told.getOrDefault(id, Set.of());
        boolean inTime = engine.await(id, deadline, graph -> {
            RunInspector now = engine.inspect(graph, graph.run(run));
            return !now.run().executing() || !now.canProgress() || !known.containsAll(now.notices());
        });
        GraphSnapshot now = snapshot(id, run);
        told.compute(id, (_, _) -> now.notices().isEmpty() ? null : Set.copyOf(now.notices()));
        return new Waited(now, !inTime && now.executing() && now.notices().isEmpty());
    }

    /**
     * Applies a command, and says what is known of each worker that it stops.
     *
     * @param by a thread's id, or the console
     * @param authority needed for a retry
     */
    public Applied control(
            GraphId id,
            GraphControlRequest given,
            String by,
            Caller caller,
            Optional<LaunchAuthority> authority,
            Deadline deadline) {
        GraphSettings.Approvals policy = switch (given.command()) {
            case APPROVAL_REQUEST, APPROVE, REJECT ->
                GraphSettings.of(caller.folders()).approvals();
            default -> null;
        };
        authority.ifPresent(GraphService::refuseIfPaused);
        var stopped = new ArrayList<String>();
        GraphTransaction made = engine.change(id, caller, authority, transaction -> {
            var decision = new ControlDecision(transaction, given, by, engine.owner(), policy);
            decision.decide().forEach(attempt -> stopped.add(attempt.id));
        });
        engine.await(
                id,
                deadline.within(CONFIRMATION),
                graph -> stopped.stream().map(graph::attempt).noneMatch(engine.inspect(graph, graph.run())::isLive));
        return engine.read(id, graph -> {
            RunInspector now = engine.inspect(graph, graph.run());
            List<Cancellation> results = stopped.stream()
                    .map(attempt -> new Cancellation(attempt, now.interruption(graph.attempt(attempt))))
                    .toList();
            return applied(graph, made, given.command(), results);
        });
    }

    /** The decision of the person at the console, which counts only for the request whose text was shown. */
    public void decideAsShown(GraphId id, GraphControlRequest given, String shown, Caller person) {
        GraphSettings.Approvals policy = GraphSettings.of(person.folders()).approvals();
        engine.change(id, person, Optional.empty(), transaction -> {
            Optional<NodeAttempt> named = transaction.graph.findAttempt(requireNonNullElse(given.attemptId(), ""));
            if (named.flatMap(attempt -> attempt.approval)
                    .filter(request -> Texts.wellFormed(request.reason()).equals(shown))
                    .isEmpty()) {
                throw new GraphRefusal("control-conflict", "the request has changed", "").failure("read it again");
            }
            new ControlDecision(transaction, given, GraphSettings.Approvals.CONSOLE, engine.owner(), policy).decide();
        });
    }

    /** Takes an outcome from whoever holds an attempt's credential. It does not wait for an approval. */
    public SubmissionReceipt submit(
            GraphId id, String node, @Nullable String credential, OutcomeSubmission submission) {
        engine.read(id, graph -> graph.id);
        AttemptSupervisor holder = credential == null ? null : engine.holderOf(credential);
        if (holder != null && holder.graph.equals(id) && holder.node.id().equals(node)) {
            return holder.offer(submission);
        }
        String why = credential == null
                ? "only the attempt's worker, which has its credential, may settle a node"
                : "no attempt of this node has that credential; none outlives a restart";
        var refusal =
                new GraphRefusal(credential == null ? "credential-missing" : "credential-unknown", why, "credential");
        var ruling = SubmissionReceipt.Ruling.refusing(SubmissionReceipt.Verdict.REFUSED, refusal);
        return new SubmissionReceipt(id.name(), node, submission.outcome(), ruling, null);
    }

    /** The plan, for its declarer alone. */
    public GraphPlan planOf(GraphId id, String thread) {
        return engine.read(id, graph -> graph.declaredBy(thread).plan);
    }

    /** All that is known of one run; without its id, of the latest. */
    public GraphSnapshot snapshot(GraphId id, @Nullable String runId) {
        return engine.read(id, graph -> engine.inspect(graph, graph.run(runId)).snapshot());
    }

    /** Last updated first. */
    public List<GraphId> inWorkspace(String workspace) {
        return engine.list(store -> store.inWorkspace(workspace));
    }

    /** The last updated, of any workspace. */
    public List<GraphId> latest(int most, Instant since) {
        return engine.list(store -> store.latest(most, since));
    }

    /** Dispatches no more for those callers. Completes when the ends of their workers are stored. */
    public CompletableFuture<?> withdraw(Predicate<Caller> whose) {
        return engine.withdraw(whose);
    }

    @Override
    public void close() {
        engine.close();
    }

    private static void refuseIfPaused(LaunchAuthority authority) {
        if (EmergencyStop.isOn(authority.caller())) {
            throw new Failure(
                    Code.PAUSED,
                    "the user has pressed the emergency stop, so no worker starts",
                    "tell the user and wait: only they can resume");
        }
    }

    private static Applied applied(
            GraphState graph, GraphTransaction made, @Nullable Command command, @Nullable List<Cancellation> stopped) {
        return new Applied(
                graph.heading(graph.run()),
                command == null ? graph.revision : null,
                command,
                made.facts.isEmpty() ? SubmissionReceipt.Verdict.REPLAYED : SubmissionReceipt.Verdict.COMMITTED,
                made.dispatched.stream().map(attempt -> attempt.id).toList(),
                stopped);
    }
}
