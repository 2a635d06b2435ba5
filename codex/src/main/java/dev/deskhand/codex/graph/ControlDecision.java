package dev.deskhand.codex.graph;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.codex.graph.GraphControlRequest.Command;
import dev.deskhand.codex.graph.GraphSnapshot.ApprovalStatus;
import dev.deskhand.codex.plan.GraphRefusal;
import dev.deskhand.codex.plan.GraphSettings.Approvals;
import dev.deskhand.core.failure.Failure;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides on one command. A repeat adds no fact, and a refusal is thrown.
 *
 * @param by a thread's id, or the console
 */
record ControlDecision(
        GraphTransaction transaction,
        GraphControlRequest given,
        String by,
        String owner,
        @Nullable Approvals policy) {
    /** Returns the attempts whose workers the command stops. */
    List<NodeAttempt> decide() {
        boolean userCancels = given.command() == Command.CANCEL && by.equals(Approvals.CONSOLE);
        if (given.command() != Command.APPROVE && given.command() != Command.REJECT && !userCancels) {
            transaction.graph.declaredBy(by);
        }
        return switch (given.command()) {
            case CANCEL, BUDGET_STOP -> stopRun();
            case FAILURE, TIMEOUT -> endAttempt();
            case RETRY -> given.nodeId() == null ? restart() : replaceAttempt();
            case APPROVAL_REQUEST -> requestApproval();
            case APPROVE, REJECT -> decideApproval();
        };
    }

    private List<NodeAttempt> stopRun() {
        GraphRun run = transaction.graph.run();
        if (given.command() == Command.CANCEL && given.nodeId() != null) {
            throw refuse("invalid-command", "cancel stops the whole run; failure ends one attempt", "node_id");
        } else if (run.executing()) {
            transaction.add(new GraphFact.Finished(word(), given.reason(), by));
        } else if (!run.finished.orElseThrow().stop().equals(word())) {
            throw ended(run);
        }
        return run.underWay().toList();
    }

    private List<NodeAttempt> endAttempt() {
        NodeAttempt attempt = current();
        if (attempt.control.isEmpty() || attempt.control.get().command() != given.command()) {
            requireOpen(attempt);
            transaction.add(new GraphFact.Controlled(attempt.id, given.command(), given.reason(), by));
        }
        return List.of(attempt);
    }

    private List<NodeAttempt> restart() {
        GraphRun run = transaction.graph.run();
        if (!run.executing()) {
            transaction.add(new GraphFact.RunStarted(given.reason()));
        } else if (!run.reason.equals(given.reason())) {
            throw refuse("graph-executing", "name the node whose attempt to replace, or cancel first", "node_id");
        }
        return List.of();
    }

    private List<NodeAttempt> replaceAttempt() {
        GraphRun run = transaction.graph.run();
        List<NodeAttempt> ofNode = run.attempts.stream()
                .filter(attempt -> attempt.node.equals(given.nodeId()))
                .toList();
        for (NodeAttempt earlier : ofNode) {
            if (earlier.retry.filter(retry -> isRepeated(retry, ofNode)).isPresent()) {
                return List.of(earlier);
            }
        }
        NodeAttempt attempt = current();
        if (!run.executing()) {
            throw ended(run);
        } else if (attempt.accepted.isPresent()) {
            throw settled(attempt);
        } else if (!NodeDispatcher.affords(run, 1)) {
            throw refuse("budget-exhausted", "max_executions is used up; cancel, then retry starts a new run");
        }
        transaction.add(new GraphFact.Controlled(attempt.id, given.command(), given.reason(), by));
        transaction.add(new GraphFact.Dispatched(attempt.node, owner, attempt.inputs));
        return List.of(attempt);
    }

    /** With no attempt named, a repeat is known by its reason, for as long as its new attempt has met no trouble. */
    private boolean isRepeated(GraphFact.Controlled retry, List<NodeAttempt> ofNode) {
        if (given.attemptId() != null) {
            return retry.attempt().equals(given.attemptId());
        }
        return retry.attempt().equals(ofNode.get(ofNode.size() - 2).id)
                && retry.reason().equals(given.reason())
                && isUntroubled(ofNode.getLast());
    }

    private boolean isUntroubled(NodeAttempt attempt) {
        return attempt.accepted.isPresent()
                || (attempt.open()
                        && attempt.ended.isEmpty()
                        && attempt.owner.equals(owner)
                        && !attempt.isUnapproved(transaction.now));
    }

    private List<NodeAttempt> requestApproval() {
        Approvals rules = requirePolicy();
        NodeAttempt attempt = current();
        String declarer = transaction.graph.declarer;
        String approver = requireNonNullElse(given.approverSessionId(), rules.usual(declarer));
        long expiry = requireNonNullElse(given.expiresAt(), 0L);
        if (attempt.approval.isPresent()) {
            if (!attempt.approval.get().approver().equals(approver)
                    || attempt.approval.get().expiresAt() != expiry) {
                throw refuse("control-conflict", attempt.id + " already has another approval request");
            }
            return List.of();
        }
        requireOpen(attempt);
        if (!rules.admits(approver, declarer)) {
            throw refuse(
                    "approver-not-allowed",
                    "the user's policy lets only " + String.join(", ", rules.approvers()) + " approve",
                    "approver_session_id");
        } else if (expiry != 0 && expiry <= transaction.now) {
            throw refuse("invalid-command", "that time has passed; it is now " + transaction.now, "expires_at");
        }
        transaction.add(new GraphFact.ApprovalRequested(attempt.id, approver, given.reason(), "", expiry));
        return List.of();
    }

    private List<NodeAttempt> decideApproval() {
        Approvals rules = requirePolicy();
        NodeAttempt attempt = current();
        GraphFact.ApprovalRequested request = attempt.approval.orElseThrow(
                () -> refuse("approval-absent", attempt.id + " has no request", "node_id"));
        if (!rules.letsDecide(by, request.approver(), transaction.graph.declarer)) {
            throw refuse("approver-not-allowed", "the request is for " + request.approver() + " to decide");
        }
        boolean approves = given.command() == Command.APPROVE;
        ApprovalStatus status = attempt.approvalStatus(transaction.now);
        if (status == ApprovalStatus.PENDING) {
            transaction.add(new GraphFact.ApprovalDecided(attempt.id, approves, given.reason(), by));
        } else if (status != (approves ? ApprovalStatus.APPROVED : ApprovalStatus.REJECTED)) {
            throw refuse(
                    status == ApprovalStatus.EXPIRED ? "approval-expired" : "control-conflict",
                    "the request is " + status.word());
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
        String node = given.nodeId();
        Set<String> known = transaction.graph.plan.nodeIds();
        if (node == null) {
            throw refuse("invalid-command", word() + " needs a node", "node_id");
        } else if (!known.contains(node)) {
            throw refuse("unknown-node", GraphRefusal.noneOf(node, "a node", known), "node_id");
        }
        GraphRun.NodeState state = transaction.graph.run().stateOf(node);
        NodeAttempt attempt =
                state.attempt.orElseThrow(() -> refuse("attempt-absent", node + " has not been dispatched", "node_id"));
        if (given.attemptId() != null && !given.attemptId().equals(attempt.id)) {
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
            Command earlier = attempt.control.get().command();
            throw refuse("control-conflict", attempt.id + " was already ended by " + earlier);
        }
    }

    private static Failure settled(NodeAttempt attempt) {
        String outcome = attempt.accepted.orElseThrow().outcome();
        return refuse("already-settled", attempt.id + " has settled as " + outcome, "node_id");
    }

    private static Failure ended(GraphRun run) {
        return refuse(
                run.stoppedByCommand() ? "control-conflict" : "graph-stopped",
                run.id + " is already " + run.phase().word() + "; retry without node_id starts a new run");
    }

    private String word() {
        return given.command().toString();
    }

    private static Failure refuse(String code, String message) {
        return refuse(code, message, "");
    }

    private static Failure refuse(String code, String message, String path) {
        return new GraphRefusal(code, message, path).failure("check graph_status");
    }
}
