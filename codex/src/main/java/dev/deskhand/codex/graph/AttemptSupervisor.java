package dev.deskhand.codex.graph;

import static java.util.Objects.requireNonNull;

import dev.deskhand.agent.host.EmergencyStop;
import dev.deskhand.codex.graph.GraphControlRequest.Command;
import dev.deskhand.codex.plan.GraphDeclaration;
import dev.deskhand.codex.plan.OutcomeValidators;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One attempt whose worker this process runs: it stores the worker's reports, and keeps its watchdog. */
final class AttemptSupervisor implements WorkerLauncher.Report {
    static final String WATCHDOG = "watchdog";

    private static final int MAX_DETAIL_CHARS = 1000;

    final GraphId graph;
    final String attempt;
    final GraphDeclaration.Node node;
    final LaunchAuthority authority;
    final CompletableFuture<Boolean> over = new CompletableFuture<>();

    private final GraphEngine engine;
    private final Cancellation abandoned = new Cancellation();
    private volatile WorkerLauncher.Worker worker = () -> {};

    AttemptSupervisor(
            GraphEngine engine, GraphId graph, String attempt, GraphDeclaration.Node node, LaunchAuthority authority) {
        this.engine = engine;
        this.graph = graph;
        this.attempt = attempt;
        this.node = node;
        this.authority = authority;
    }

    void start(WorkerLauncher.Assignment assignment) {
        long limit = node.budget().timeoutMs();
        Deadline watchdog = limit > 0 ? Deadline.after(Duration.ofMillis(limit)) : null;
        worker = authority.launcher().launch(assignment, this);
        Thread.ofVirtual().name("watch-" + attempt).start(() -> watch(watchdog));
    }

    void interrupt() {
        worker.interrupt();
    }

    /** Takes no more outcomes, since the caller has left and nothing could follow them. */
    void abandon() {
        abandoned.cancel();
    }

    boolean isAbandoned() {
        return abandoned.reason().isPresent();
    }

    @Override
    public boolean threadStarted(String threadId) {
        engine.store(this, transaction -> transaction.add(new GraphFact.ThreadBound(attempt, threadId)));
        checkEmergencyStop();
        return engine.read(graph, stored -> stored.attempt(attempt).open());
    }

    @Override
    public void turnStarted(String turnId) {
        engine.store(this, transaction -> transaction.add(new GraphFact.TurnStarted(attempt, turnId)));
    }

    @Override
    public SubmissionReceipt submit(OutcomeSubmission submission) {
        SubmissionReceipt receipt = offer(submission);
        while (receipt.awaitsApproval()) {
            engine.await(
                    graph,
                    Deadline.after(Duration.ofDays(1), abandoned),
                    stored -> stored.attempt(attempt).approvalStatus(System.currentTimeMillis())
                            != GraphSnapshot.ApprovalStatus.PENDING);
            receipt = offer(submission);
        }
        return receipt;
    }

    /** Settling the node and dispatching its successors is one transaction. */
    SubmissionReceipt offer(OutcomeSubmission submission) {
        List<OutcomeValidators.Verdict> verdicts = node.outcome(submission.outcome())
                .map(outcome -> authority.validators().judge(outcome, submission.data(), submission.evidence()))
                .orElse(List.of());
        var ruled = new AtomicReference<SubmissionReceipt.Ruling>();
        GraphTransaction made = engine.store(this, transaction -> {
            if (isAbandoned()) {
                throw new Failure(Code.CANCELLED, "the graph's caller has left", "end your turn");
            }
            ruled.set(new SubmissionDecision(transaction, transaction.graph.attempt(attempt), submission)
                    .decide(verdicts, authority.settings().approvals()));
        });
        return engine.read(graph, stored -> {
            GraphRun run = stored.attempt(attempt).run;
            boolean settled = made.facts.stream().anyMatch(GraphFact.Settled.class::isInstance);
            var state = new SubmissionReceipt.Attempt(
                    stored.revision,
                    attempt,
                    submission.id(),
                    settled ? List.of(node.id()) : null,
                    run.phase(),
                    run.stop().orElse(null));
            return new SubmissionReceipt(
                    graph.name(), node.id(), submission.outcome(), requireNonNull(ruled.get()), state);
        });
    }

    @Override
    public void ended(WorkerEnding ending, String detail) {
        try {
            String natural = node.completion().outcome();
            if (ending == WorkerEnding.COMPLETED && natural != null && !isAbandoned()) {
                submit(new OutcomeSubmission(natural, Json.tree(Texts.cut(detail, 50_000)), List.of()));
            }
            String kept = Texts.cut(detail, MAX_DETAIL_CHARS);
            engine.store(this, transaction -> transaction.add(new GraphFact.Ended(attempt, ending, kept)));
        } catch (Failure failure) {
            LoggerFactory.getLogger(AttemptSupervisor.class)
                    .warn("The end of {} was not stored: {}", attempt, failure.getMessage());
        } finally {
            engine.finished(this);
        }
    }

    /** Also looks for commands that another process has stored. */
    private void watch(@Nullable Deadline limit) {
        Deadline watchdog = limit;
        while (!(watchdog == null ? Deadline.after(GraphEngine.POLL) : watchdog.within(GraphEngine.POLL))
                .completes(over)) {
            try {
                checkEmergencyStop();
                if (watchdog != null && watchdog.expired()) {
                    watchdog = null;
                    end(Command.TIMEOUT, "its " + node.budget().timeoutMs() + " ms ran out", WATCHDOG);
                } else if (!engine.read(graph, stored -> stored.attempt(attempt).wanted())) {
                    interrupt();
                }
            } catch (Failure failure) {
                LoggerFactory.getLogger(AttemptSupervisor.class)
                        .debug("The state of {} cannot be read", attempt, failure);
            }
        }
    }

    private void checkEmergencyStop() {
        if (EmergencyStop.isOn(authority.caller())) {
            end(Command.FAILURE, "the user pressed the emergency stop", "emergency-stop");
        }
    }

    private void end(Command command, String reason, String by) {
        try {
            engine.store(this, transaction -> {
                if (transaction.graph.attempt(attempt).open()) {
                    transaction.add(new GraphFact.Controlled(attempt, command, reason, by));
                }
            });
        } finally {
            interrupt();
        }
    }
}
