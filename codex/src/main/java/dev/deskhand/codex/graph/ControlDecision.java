package dev.deskhand.codex.graph;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.codex.graph.GraphControlRequest.Command;
import dev.deskhand.codex.plan.GraphDeclaration;
import dev.deskhand.codex.plan.GraphRefusal;
import dev.deskhand.codex.plan.GraphSettings.Approvals;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides on one command. A repeat adds no fact, and a refusal is thrown.
 *
 * @param by a thread's id, or the console
 */
record ControlDecision(
        GraphTransaction change,
        GraphControlRequest order,
        String by,
        String owner,
        @Nullable Approvals policy) {
    /** Returns the attempts whose workers the command stops. */
    List<NodeAttempt> decide() {
        if (order.command() != Command.APPROVE && order.command() != Command.REJECT) {
            requireDeclarer(change.graph, by);
        }
        return switch (order.command()) {
            case CANCEL, BUDGET_STOP -> stopRun();
            case FAILURE, TIMEOUT -> endAttempt();
            case RETRY -> order.nodeId() == null ? restart() : replaceAttempt();
            case APPROVAL_REQUEST -> requestApproval();
            case APPROVE, REJECT -> decideApproval();
        };
    }

    static void requireDeclarer(GraphState graph, String thread) {
        if (!graph.declarer.equals(thread)) {
            throw new Failure(
                    Code.POLICY_DENIED,
                    "only the thread that declared " + Texts.quote(graph.id.name()) + " may wait on it or control it",
                    "read it with graph_status, or resume thread " + graph.declarer);
        }
    }

    private List<NodeAttempt> stopRun() {
        GraphRun run = change.graph.run();
        if (order.command() == Command.CANCEL && order.nodeId() != null) {
            throw refuse("invalid-command", "cancel stops the whole run; failure ends one attempt", "node_id");
        } else if (run.executing()) {
            change.add(new GraphFact.Finished(word(), order.reason(), by));
        } else if (!run.finished.orElseThrow().stop().equals(word())) {
            throw ended(run);
        }
        return run.underWay().toList();
    }

    private List<NodeAttempt> endAttempt() {
        NodeAttempt attempt = current();
        if (attempt.control.filter(earlier -> earlier.command().equals(word())).isEmpty()) {
            requireOpen(attempt);
            change.add(new GraphFact.Controlled(attempt.id, word(), order.reason(), by));
        }
        return List.of(attempt);
    }

    private List<NodeAttempt> restart() {
        GraphRun run = change.graph.run();
        if (!run.executing()) {
            change.add(new GraphFact.RunStarted(order.reason()));
        } else if (!run.reason.equals(order.reason())) {
            throw refuse("graph-executing", "name the node whose attempt to replace, or cancel first", "node_id");
        }
        return List.of();
    }

    /** With no attempt named, a repeat is known by its reason, for as long as its new attempt has met no trouble. */
    private List<NodeAttempt> replaceAttempt() {
        GraphRun run = change.graph.run();
        List<NodeAttempt> ofNode = run.attempts.stream()
                .filter(attempt -> attempt.node.equals(order.nodeId()))
                .toList();
        Optional<NodeAttempt> replaced = order.attemptId() != null
                ? ofNode.stream()
                        .filter(attempt -> attempt.id.equals(order.attemptId()) && attempt.retry.isPresent())
                        .findFirst()
                : Optional.of(ofNode)
                        .filter(all -> all.size() > 1 && isUntroubled(all.getLast()))
                        .map(all -> all.get(all.size() - 2))
                        .filter(attempt -> attempt.retry
                                .filter(earlier -> earlier.reason().equals(order.reason()))
                                .isPresent());
        if (replaced.isPresent()) {
            return List.of(replaced.get());
        }
        NodeAttempt attempt = current();
        if (!run.executing()) {
            throw ended(run);
        } else if (attempt.accepted.isPresent()) {
            throw settled(attempt);
        } else if (!NodeDispatcher.affords(change.graph, 1)) {
            throw refuse("budget-exhausted", "max_executions is used up; cancel, then retry starts a new run", "");
        }
        change.add(new GraphFact.Controlled(attempt.id, word(), order.reason(), by));
        change.add(new GraphFact.Dispatched(attempt.node, owner, attempt.inputs));
        return List.of(attempt);
    }

    private boolean isUntroubled(NodeAttempt attempt) {
        return attempt.accepted.isPresent()
                || (attempt.open()
                        && attempt.ended.isEmpty()
                        && attempt.owner.equals(owner)
                        && !List.of("rejected", "expired").contains(attempt.approvalState(change.now)));
    }

    private List<NodeAttempt> requestApproval() {
        Approvals rules = requirePolicy();
        NodeAttempt attempt = current();
        String declarer = change.graph.declarer;
        String approver = requireNonNullElse(order.approverSessionId(), rules.usual(declarer));
        long expiry = requireNonNullElse(order.expiresAt(), 0L);
        if (attempt.approval.isPresent()) {
            if (!attempt.approval.get().approver().equals(approver)
                    || attempt.approval.get().expiresAt() != expiry) {
                throw refuse("control-conflict", attempt.id + " already has another approval request", "");
            }
            return List.of();
        }
        requireOpen(attempt);
        if (!rules.admits(approver, declarer)) {
            throw refuse(
                    "approver-not-allowed",
                    "the user's policy lets only " + String.join(", ", rules.approvers()) + " approve",
                    "approver_session_id");
        } else if (expiry != 0 && expiry <= change.now) {
            throw refuse("invalid-command", "that time has passed; it is now " + change.now, "expires_at");
        }
        change.add(new GraphFact.ApprovalRequested(attempt.id, approver, order.reason(), "", expiry));
        return List.of();
    }

    private List<NodeAttempt> decideApproval() {
        Approvals rules = requirePolicy();
        NodeAttempt attempt = current();
        GraphFact.ApprovalRequested request = attempt.approval.orElseThrow(
                () -> refuse("approval-absent", attempt.id + " has no request", "node_id"));
        if (!rules.letsDecide(by, request.approver(), change.graph.declarer)) {
            throw refuse("approver-not-allowed", "the request is for " + request.approver() + " to decide", "");
        }
        boolean approves = order.command() == Command.APPROVE;
        String state = attempt.approvalState(change.now);
        if (state.equals("pending")) {
            change.add(new GraphFact.ApprovalDecided(attempt.id, approves, order.reason(), by));
        } else if (!state.equals(approves ? "approved" : "rejected")) {
            throw refuse(
                    state.equals("expired") ? "approval-expired" : "control-conflict", "the request is " + state, "");
        }
        return List.of();
    }

    private Approvals requirePolicy() {
        if (policy == null) {
            throw new GraphRefusal("policy-not-installed", word() + " needs an approval policy", "command")
                    .failure("ask the user to add graph.approvals to their own config.yaml");
        }
        return policy;
    }

    private NodeAttempt current() {
        String node = order.nodeId();
        if (node == null) {
            throw refuse("invalid-command", word() + " needs a node", "node_id");
        } else if (change.graph.plan.find(node).isEmpty()) {
            List<String> known = change.graph.plan.nodes().stream()
                    .map(GraphDeclaration.Node::id)
                    .toList();
            throw refuse("unknown-node", GraphRefusal.noneOf(node, "a node", known), "node_id");
        }
        NodeAttempt attempt = change.graph
                .run()
                .stateOf(node)
                .attempt
                .orElseThrow(() -> refuse("attempt-absent", node + " has not been dispatched", "node_id"));
        if (order.attemptId() != null && !order.attemptId().equals(attempt.id)) {
            throw refuse("attempt-not-current", "the current attempt is " + attempt.id, "attempt_id");
        }
        return attempt;
    }

    private void requireOpen(NodeAttempt attempt) {
        if (attempt.accepted.isPresent()) {
            throw settled(attempt);
        } else if (!attempt.run.executing()) {
            throw ended(attempt.run);
        } else if (attempt.control.isPresent()) {
            throw refuse(
                    "control-conflict",
                    attempt.id + " was already ended by "
                            + attempt.control.get().command(),
                    "");
        }
    }

    private static Failure settled(NodeAttempt attempt) {
        return refuse(
                "already-settled",
                attempt.id + " has settled as " + attempt.accepted.orElseThrow().outcome(),
                "node_id");
    }

    private static Failure ended(GraphRun run) {
        return refuse(
                run.stoppedByCommand() ? "control-conflict" : "graph-stopped",
                run.id + " is already " + run.phase() + "; retry without node_id starts a new run",
                "");
    }

    private String word() {
        return order.command().toString();
    }

    private static Failure refuse(String code, String message, String path) {
        return new GraphRefusal(code, message, path).failure("check graph_status");
    }
}
