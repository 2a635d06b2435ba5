package dev.deskhand.codex.graph;

import dev.deskhand.codex.plan.GraphDeclaration.Loop;
import dev.deskhand.codex.plan.GraphDeclaration.Node;
import dev.deskhand.core.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One run as callers see it at one moment.
 *
 * @param watched whether some process still listens to an attempt's worker
 */
record GraphSnapshot(GraphState graph, GraphRun run, Predicate<NodeAttempt> watched, long now) {
    /** Something that will not mend itself. */
    record Notice(String kind, String node, String attempt, String message) {
        ObjectNode toJson() {
            ObjectNode json = Json.object().put("kind", kind).put("node_id", node);
            return (attempt.isEmpty() ? json : json.put("attempt_id", attempt)).put("message", message);
        }
    }

    /** Whether a worker may still move the run on. */
    boolean canProgress() {
        return run.underWay().anyMatch(attempt -> attempt.open() && isLive(attempt));
    }

    List<Notice> notices() {
        if (!run.executing()) {
            return List.of();
        }
        var notices = new ArrayList<>(
                run.underWay().flatMap(attempt -> noticeOf(attempt).stream()).toList());
        if (!canProgress()) {
            for (String node : run.reached) {
                List<String> missing = NodeDispatcher.missingInputs(graph, run, node);
                if (!missing.isEmpty() && run.triggers(node).isPresent()) {
                    notices.add(new Notice(
                            "inputs-unavailable", node, "", "no accepted result of " + String.join(", ", missing)));
                }
            }
        }
        return notices;
    }

    /** Everything; the tools leave out what was not asked for. */
    ObjectNode toJson() {
        ObjectNode json = Json.object()
                .put("graph_id", graph.id.name())
                .put("plan_revision", graph.revision)
                .put("run_id", run.id)
                .put("phase", run.phase())
                .put("declared_by", graph.declarer)
                .put("started_at", run.startedAt)
                .put("updated_at", graph.updatedAt);
        json.putArray("nodes")
                .addAll(graph.plan.nodes().stream().map(this::node).toList());
        ArrayNode edges = json.putArray("edges");
        graph.plan
                .declaration()
                .edges()
                .forEach(edge -> edges.addObject()
                        .put("from", edge.from())
                        .put("to", edge.to())
                        .put("outcome", edge.outcome())
                        .put("back", graph.plan.routes().leadsBack(edge))
                        .put(
                                "taken",
                                run.stateOf(edge.from())
                                        .result
                                        .filter(last -> last.settledAs(edge.outcome()))
                                        .isPresent()));
        json.putArray("notices").addAll(notices().stream().map(Notice::toJson).toList());
        Stream.of("attempts", "control", "approvals", "decisions", "unsettled_effects")
                .forEach(json::putArray);
        run.attempts.forEach(attempt -> add(attempt, json));
        run.finished.filter(end -> !end.stop().isEmpty()).ifPresent(end -> {
            json.putObject("stop").put("reason", end.stop()).put("detail", end.detail());
            if (!end.by().isEmpty()) {
                json.withArrayProperty("control")
                        .addObject()
                        .put("command", end.stop())
                        .put("reason", end.detail())
                        .put("by", end.by());
            }
        });
        json.putObject("budget")
                .put("executions", run.attempts.size())
                .put("max_executions", graph.plan.declaration().budget().maxExecutions());
        json.putArray("loops")
                .addAll(graph.plan.declaration().loopGroups().stream()
                        .map(this::loop)
                        .toList());
        ArrayNode runs = json.putArray("runs");
        graph.runs.forEach(each -> runs.addObject()
                .put("run_id", each.id)
                .put("phase", each.phase())
                .put("started_at", each.startedAt));
        return json;
    }

    /** Without a terminal event, and without a process that still waits for one, nothing is assumed. */
    String execution(NodeAttempt attempt) {
        return attempt.ended
                .map(end -> switch (end.ending()) {
                    case COMPLETED -> "completed";
                    case UNKNOWN -> "unknown";
                    case FAILED, INTERRUPTED, NOT_STARTED, LAUNCH_FAILED -> "failed";
                })
                .orElseGet(() -> !attempt.turn.isEmpty() && watched.test(attempt) ? "running" : "unknown");
    }

    /** What is known of the request to stop an attempt's worker. */
    String cancellation(NodeAttempt attempt) {
        return attempt.ended
                .map(end -> switch (end.ending()) {
                    case INTERRUPTED -> "confirmed";
                    case NOT_STARTED -> "not_started";
                    case COMPLETED, FAILED, LAUNCH_FAILED, UNKNOWN -> "unsupported";
                })
                .orElseGet(() -> watched.test(attempt) ? "requested" : "unsupported");
    }

    boolean isLive(NodeAttempt attempt) {
        return attempt.ended.isEmpty() && watched.test(attempt);
    }

    Optional<Notice> noticeOf(NodeAttempt attempt) {
        BiFunction<String, String, Optional<Notice>> notice =
                (kind, message) -> Optional.of(new Notice(kind, attempt.node, attempt.id, message));
        String approval = attempt.approvalState(now);
        if (attempt.control.isPresent()) {
            return notice.apply(
                    attempt.control.get().command(), attempt.control.get().reason());
        } else if (attempt.ended.isEmpty() && !watched.test(attempt)) {
            return notice.apply(
                    "execution-unknown", "the Deskhand that ran it is gone, and it may have done some work");
        } else if (List.of("pending", "rejected", "expired").contains(approval)) {
            return notice.apply(
                    "approval-" + approval,
                    attempt.decision
                            .map(GraphFact.ApprovalDecided::reason)
                            .orElse(attempt.approval.orElseThrow().reason()));
        }
        return attempt.ended.flatMap(end -> switch (end.ending()) {
            case COMPLETED ->
                notice.apply("no-outcome", "its turn ended with no accepted outcome; it last said: " + end.detail());
            case LAUNCH_FAILED -> notice.apply("launch-failed", end.detail());
            case UNKNOWN -> notice.apply("execution-unknown", end.detail() + ", and it may have done some work");
            case FAILED, INTERRUPTED, NOT_STARTED -> notice.apply("turn-failed", end.detail());
        });
    }

    private ObjectNode node(Node node) {
        GraphRun.NodeState nodeState = run.stateOf(node.id());
        boolean settled = nodeState.standing || (!run.executing() && nodeState.result.isPresent());
        ObjectNode json = Json.object()
                .put("node_id", node.id())
                .put("agent", node.agent())
                .put("status", run.unsettled.contains(node.id()) ? "dispatched" : settled ? "settled" : "pending");
        nodeState.attempt.ifPresent(attempt -> {
            json.put("attempt_id", attempt.id).put("execution", execution(attempt));
            attempt.accepted.ifPresent(result -> addResult(result, json));
        });
        return json.put("prompt", node.prompt());
    }

    private static void addResult(OutcomeSubmission result, ObjectNode json) {
        json.put("outcome", result.outcome());
        if (!result.data().isNull()) {
            json.set("output", result.data());
        }
        if (!result.evidence().isEmpty()) {
            json.set("evidence", Json.tree(result.evidence()));
        }
    }

    private void add(NodeAttempt attempt, ObjectNode snapshot) {
        Function<String, ObjectNode> row = list -> snapshot.withArrayProperty(list)
                .addObject()
                .put("node_id", attempt.node)
                .put("attempt_id", attempt.id);
        ObjectNode json =
                row.apply("attempts").put("dispatched_at", attempt.dispatchedAt).put("execution", execution(attempt));
        if (!attempt.thread.isEmpty()) {
            json.put("thread_id", attempt.thread);
        }
        if (!attempt.turn.isEmpty()) {
            json.put("turn_id", attempt.turn);
        }
        if (attempt.accepted.isEmpty() && !attempt.open()) {
            json.put("cancellation", cancellation(attempt));
        }
        if (attempt.accepted.isEmpty() && (attempt.open() || (attempt.retry.isEmpty() && isLive(attempt)))) {
            row.apply("unsettled_effects").put("execution", execution(attempt));
        }
        Stream.concat(attempt.control.stream(), attempt.retry.stream())
                .forEach(control -> row.apply("control")
                        .put("command", control.command())
                        .put("reason", control.reason())
                        .put("by", control.by()));
        attempt.rejections.forEach(rejection -> row.apply("decisions")
                .put("decision", "rejected")
                .put("outcome", rejection.submission().outcome())
                .set("requirements", Json.tree(rejection.requirements())));
        attempt.accepted.ifPresent(
                result -> addResult(result, row.apply("decisions").put("decision", "accepted")));
        attempt.approval.ifPresent(request -> {
            ObjectNode approval = row.apply("approvals")
                    .put("status", attempt.approvalState(now))
                    .put("approver", request.approver())
                    .put("reason", request.reason());
            if (request.expiresAt() > 0) {
                approval.put("expires_at", request.expiresAt());
            }
            attempt.decision.ifPresent(decision -> approval.put("decided_by", decision.by()));
        });
    }

    private ObjectNode loop(Loop loop) {
        return Json.object()
                .put("loop_id", loop.id())
                .put("traversals", run.rounds(loop).traversals)
                .put("max_traversals", loop.maxTraversals())
                .put("unchanged", run.rounds(loop).unchanged)
                .set("nodes", Json.tree(loop.nodes()));
    }
}
