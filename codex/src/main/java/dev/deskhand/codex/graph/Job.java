package dev.deskhand.codex.graph;

import static java.util.Objects.requireNonNull;

import dev.deskhand.agent.host.EmergencyStop;
import dev.deskhand.codex.plan.Declaration;
import dev.deskhand.codex.plan.Validators;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.LoggerFactory;

/** One attempt whose worker this process runs: it stores the worker's reports, and keeps its watchdog. */
final class Job implements Launcher.Report {
    static final String WATCHDOG = "watchdog";

    private static final int MAX_DETAIL_CHARS = 1000;

    final GraphId graph;
    final String attempt;
    final Declaration.Node node;
    final Mandate mandate;
    final CompletableFuture<Boolean> over = new CompletableFuture<>();

    private final Engine engine;
    private final Cancellation abandoned = new Cancellation();
    private volatile Launcher.Worker worker = () -> {};

    Job(Engine engine, GraphId graph, String attempt, Declaration.Node node, Mandate mandate) {
        this.engine = engine;
        this.graph = graph;
        this.attempt = attempt;
        this.node = node;
        this.mandate = mandate;
    }

    void start(Launcher.Assignment assignment) {
        long limit = node.budget().timeoutMs();
        Optional<Deadline> watchdog =
                Optional.of(limit).filter(ms -> ms > 0).map(ms -> Deadline.after(Duration.ofMillis(ms)));
        worker = mandate.launcher().launch(assignment, this);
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
        engine.store(this, change -> change.add(new Fact.ThreadBound(attempt, threadId)));
        heedEmergencyStop();
        return engine.read(graph, stored -> stored.attempt(attempt).open());
    }

    @Override
    public void turnStarted(String turnId) {
        engine.store(this, change -> change.add(new Fact.TurnStarted(attempt, turnId)));
    }

    @Override
    public Receipt submit(Submission submission) {
        Receipt receipt = offer(submission);
        while (receipt.awaitsApproval()) {
            engine.await(
                    graph,
                    Deadline.after(Duration.ofDays(1), abandoned),
                    stored -> !stored.attempt(attempt)
                            .approvalState(System.currentTimeMillis())
                            .equals("pending"));
            receipt = offer(submission);
        }
        return receipt;
    }

    /** Settling the node and dispatching its successors is one transaction. */
    Receipt offer(Submission submission) {
        List<Validators.Verdict> verdicts = node.outcome(submission.outcome())
                .map(outcome -> mandate.validators().judge(outcome, submission.data(), submission.evidence()))
                .orElse(List.of());
        var receipt = new AtomicReference<Receipt>();
        engine.store(this, change -> {
            if (isAbandoned()) {
                throw new Failure(Code.CANCELLED, "the graph's caller has left", "end your turn");
            }
            receipt.set(new Settling(change, change.graph.attempt(attempt), submission)
                    .decide(verdicts, mandate.settings().approvals()));
        });
        return engine.read(graph, stored -> {
            Run run = stored.attempt(attempt).run;
            Receipt made = requireNonNull(receipt.get());
            made.json().put("phase", run.phase());
            run.finished
                    .filter(end -> !end.stop().isEmpty())
                    .ifPresent(end -> made.json().putObject("stop").put("reason", end.stop()));
            return made;
        });
    }

    @Override
    public void ended(Ending ending, String detail) {
        try {
            String natural = node.completion().outcome();
            if (ending == Ending.COMPLETED && natural != null && !isAbandoned()) {
                submit(new Submission(natural, Json.tree(Texts.cut(detail, 50_000)), List.of()));
            }
            String kept = Texts.cut(detail, MAX_DETAIL_CHARS);
            engine.store(this, change -> change.add(new Fact.Ended(attempt, ending, kept)));
        } catch (Failure failure) {
            LoggerFactory.getLogger(Job.class).warn("The end of {} was not stored: {}", attempt, failure.getMessage());
        } finally {
            engine.finished(this);
        }
    }

    /** Also looks for commands that another process has stored. */
    private void watch(Optional<Deadline> limit) {
        Optional<Deadline> watchdog = limit;
        while (!watchdog.map(due -> due.within(Engine.POLL))
                .orElseGet(() -> Deadline.after(Engine.POLL))
                .completes(over)) {
            try {
                heedEmergencyStop();
                if (watchdog.filter(Deadline::expired).isPresent()) {
                    watchdog = Optional.empty();
                    end(Order.Command.TIMEOUT, "its " + node.budget().timeoutMs() + " ms ran out", WATCHDOG);
                } else if (!engine.read(graph, stored -> stored.attempt(attempt).wanted())) {
                    interrupt();
                }
            } catch (Failure failure) {
                LoggerFactory.getLogger(Job.class).debug("The state of {} cannot be read", attempt, failure);
            }
        }
    }

    private void heedEmergencyStop() {
        if (EmergencyStop.isOn(mandate.caller())) {
            end(Order.Command.FAILURE, "the user pressed the emergency stop", "emergency-stop");
        }
    }

    private void end(Order.Command command, String reason, String by) {
        try {
            engine.store(this, change -> {
                if (change.graph.attempt(attempt).open()) {
                    change.add(new Fact.Controlled(attempt, command.toString(), reason, by));
                }
            });
        } finally {
            interrupt();
        }
    }
}
