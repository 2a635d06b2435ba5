package dev.deskhand.codex.graph;

import dev.deskhand.codex.graph.GraphSnapshot.Acceptance;
import dev.deskhand.codex.graph.GraphSnapshot.Execution;
import dev.deskhand.codex.graph.GraphSnapshot.Interruption;
import dev.deskhand.codex.graph.GraphSnapshot.NodeStatus;
import dev.deskhand.codex.graph.GraphSnapshot.Notice;
import dev.deskhand.codex.plan.GraphDeclaration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Works out how a run stands, from its facts and from which of its workers are alive.
 *
 * @param watched whether some process still listens to an attempt's worker
 */
record RunInspector(GraphState graph, GraphRun run, Predicate<NodeAttempt> watched, long now) {
    /** Whether a worker may still move the run on. */
    boolean canProgress() {
        return run.underWay().anyMatch(attempt -> attempt.open() && isLive(attempt));
    }

    boolean isLive(NodeAttempt attempt) {
        return attempt.ended.isEmpty() && watched.test(attempt);
    }

    List<Notice> notices() {
        if (!run.executing()) {
            return List.of();
        }
        Stream<Notice> blocked =
                canProgress() ? Stream.empty() : run.reached.stream().flatMap(this::lacksInputs);
        return Stream.concat(run.underWay().flatMap(attempt -> noticeOf(attempt).stream()), blocked)
                .toList();
    }

    GraphSnapshot snapshot() {
        GraphDeclaration declared = graph.plan.declaration();
        Stream<GraphSnapshot.Control> ofRun = run.finished.filter(_ -> run.stoppedByCommand()).stream()
                .map(end -> new GraphSnapshot.Control(null, end.stop(), end.detail(), end.by()));
        return new GraphSnapshot(
                graph.heading(run),
                graph.revision,
                graph.declarer,
                run.startedAt,
                graph.updatedAt,
                declared.nodes().stream().map(this::node).toList(),
                declared.edges().stream().map(this::edge).toList(),
                notices(),
                run.attempts.stream().map(this::attempt).toList(),
                Stream.concat(run.attempts.stream().flatMap(RunInspector::controls), ofRun)
                        .toList(),
                run.attempts.stream().flatMap(this::approval).toList(),
                run.attempts.stream().flatMap(RunInspector::decisions).toList(),
                run.attempts.stream().flatMap(this::unsettledEffect).toList(),
                run.stop().orElse(null),
                new GraphSnapshot.Budget(run.attempts.size(), declared.budget().maxExecutions()),
                declared.loopGroups().stream().map(this::loop).toList(),
                graph.runs.stream()
                        .map(each -> new GraphSnapshot.Run(each.id, each.phase(), each.startedAt))
                        .toList());
    }

    Interruption interruption(NodeAttempt attempt) {
        return attempt.ended
                .map(end -> switch (end.ending()) {
                    case INTERRUPTED -> Interruption.CONFIRMED;
                    case NOT_STARTED -> Interruption.NOT_STARTED;
                    case COMPLETED, FAILED, LAUNCH_FAILED, UNKNOWN -> Interruption.UNSUPPORTED;
                })
                .orElseGet(() -> watched.test(attempt) ? Interruption.REQUESTED : Interruption.UNSUPPORTED);
    }

    /** Without a terminal event, and without a process that still waits for one, nothing is assumed. */
    private Execution execution(NodeAttempt attempt) {
        return attempt.ended
                .map(end -> switch (end.ending()) {
                    case COMPLETED -> Execution.COMPLETED;
                    case UNKNOWN -> Execution.UNKNOWN;
                    case FAILED, INTERRUPTED, NOT_STARTED, LAUNCH_FAILED -> Execution.FAILED;
                })
                .orElseGet(() -> attempt.turn != null && watched.test(attempt) ? Execution.RUNNING : Execution.UNKNOWN);
    }

    private Stream<Notice> lacksInputs(String node) {
        List<String> missing = NodeDispatcher.missingInputs(run, node);
        return missing.isEmpty() || run.triggers(node).isEmpty()
                ? Stream.empty()
                : Stream.of(new Notice(
                        "inputs-unavailable", node, null, "no accepted result of " + String.join(", ", missing)));
    }

    private Optional<Notice> noticeOf(NodeAttempt attempt) {
        BiFunction<String, String, Notice> notice =
                (kind, message) -> new Notice(kind, attempt.node, attempt.id, message);
        GraphSnapshot.ApprovalStatus approval = attempt.approvalStatus(now);
        if (attempt.control.isPresent()) {
            return attempt.control.map(control -> notice.apply(control.command().toString(), control.reason()));
        } else if (attempt.ended.isEmpty() && !watched.test(attempt)) {
            return Optional.of(notice.apply(
                    "execution-unknown", "the Deskhand that ran it is gone, and it may have done some work"));
        } else if (approval == GraphSnapshot.ApprovalStatus.PENDING || attempt.isUnapproved(now)) {
            String reason = attempt.decision
                    .map(GraphFact.ApprovalDecided::reason)
                    .orElse(attempt.approval.orElseThrow().reason());
            return Optional.of(notice.apply("approval-" + approval.word(), reason));
        }
        return attempt.ended.map(end -> switch (end.ending()) {
            case COMPLETED ->
                notice.apply("no-outcome", "its turn ended with no accepted outcome; it last said: " + end.detail());
            case LAUNCH_FAILED -> notice.apply("launch-failed", end.detail());
            case UNKNOWN -> notice.apply("execution-unknown", end.detail() + ", and it may have done some work");
            case FAILED, INTERRUPTED, NOT_STARTED -> notice.apply("turn-failed", end.detail());
        });
    }

    private GraphSnapshot.Node node(GraphDeclaration.Node node) {
        GraphRun.NodeState state = run.stateOf(node.id());
        Optional<OutcomeSubmission> accepted = state.attempt.flatMap(attempt -> attempt.accepted);
        boolean settled = state.standing || (!run.executing() && state.result.isPresent());
        NodeStatus idle = settled ? NodeStatus.SETTLED : NodeStatus.PENDING;
        return new GraphSnapshot.Node(
                node.id(),
                node.agent(),
                run.unsettled.contains(node.id()) ? NodeStatus.DISPATCHED : idle,
                state.attempt.map(attempt -> attempt.id).orElse(null),
                state.attempt.map(this::execution).orElse(null),
                accepted.map(RunInspector::output).orElse(null),
                node.prompt());
    }

    private GraphSnapshot.Edge edge(GraphDeclaration.Edge edge) {
        boolean taken = run.resultOf(edge.from(), edge.outcome()).isPresent();
        return new GraphSnapshot.Edge(
                edge.from(), edge.to(), edge.outcome(), graph.plan.routes().leadsBack(edge), taken);
    }

    private GraphSnapshot.Attempt attempt(NodeAttempt attempt) {
        Interruption stopped = attempt.accepted.isEmpty() && !attempt.open() ? interruption(attempt) : null;
        return new GraphSnapshot.Attempt(
                attempt.ref(), attempt.dispatchedAt, execution(attempt), attempt.thread, attempt.turn, stopped);
    }

    private Stream<GraphSnapshot.UnsettledEffect> unsettledEffect(NodeAttempt attempt) {
        return attempt.accepted.isEmpty() && (attempt.open() || (attempt.retry.isEmpty() && isLive(attempt)))
                ? Stream.of(new GraphSnapshot.UnsettledEffect(attempt.ref(), execution(attempt)))
                : Stream.empty();
    }

    private Stream<GraphSnapshot.Approval> approval(NodeAttempt attempt) {
        return attempt.approval.stream()
                .map(request -> new GraphSnapshot.Approval(
                        attempt.ref(),
                        attempt.approvalStatus(now),
                        request.approver(),
                        request.reason(),
                        request.expiresAt() > 0 ? request.expiresAt() : null,
                        attempt.decision.map(GraphFact.ApprovalDecided::by).orElse(null)));
    }

    private GraphSnapshot.Loop loop(GraphDeclaration.Loop loop) {
        GraphRun.LoopProgress progress = run.rounds(loop);
        return new GraphSnapshot.Loop(
                loop.id(), progress.traversals, loop.maxTraversals(), progress.unchanged, loop.nodes());
    }

    private static Stream<GraphSnapshot.Control> controls(NodeAttempt attempt) {
        return Stream.concat(attempt.control.stream(), attempt.retry.stream())
                .map(fact ->
                        new GraphSnapshot.Control(attempt.ref(), fact.command().toString(), fact.reason(), fact.by()));
    }

    private static Stream<GraphSnapshot.Decision> decisions(NodeAttempt attempt) {
        var decisions = Stream.<GraphSnapshot.Decision>builder();
        for (GraphFact.Rejected rejection : attempt.rejections) {
            var named = new GraphSnapshot.Output(rejection.submission().outcome(), null, List.of());
            decisions.add(
                    new GraphSnapshot.Decision(attempt.ref(), Acceptance.REJECTED, named, rejection.requirements()));
        }
        attempt.accepted.ifPresent(result ->
                decisions.add(new GraphSnapshot.Decision(attempt.ref(), Acceptance.ACCEPTED, output(result), null)));
        return decisions.build();
    }

    private static GraphSnapshot.Output output(OutcomeSubmission result) {
        return new GraphSnapshot.Output(
                result.outcome(), result.data().isNull() ? null : result.data(), result.evidence());
    }
}
