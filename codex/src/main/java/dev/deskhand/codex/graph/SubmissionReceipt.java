package dev.deskhand.codex.graph;

import dev.deskhand.codex.plan.GraphRefusal;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import tools.jackson.databind.node.ObjectNode;

/**
 * The answer to a submission.
 *
 * @param json as {@code graph_submit_outcome} returns it
 */
public record SubmissionReceipt(ObjectNode json) {
    static final String APPROVAL_PENDING = "approval-pending";

    public static SubmissionReceipt refused(String graph, String node, String outcome, GraphRefusal why) {
        return about(graph, node, outcome).refusing("refused", why);
    }

    static SubmissionReceipt about(String graph, String node, String outcome) {
        ObjectNode json =
                Json.object().put("graph_id", graph).put("node_id", node).put("outcome_id", outcome);
        json.putArray("refusals");
        return new SubmissionReceipt(json);
    }

    SubmissionReceipt refusing(String verdict, GraphRefusal why) {
        json.put("verdict", verdict).withArrayProperty("refusals").add(Json.tree(why));
        return this;
    }

    public boolean accepted() {
        return json.path("decision").stringValue("").equals("accepted");
    }

    /** For one that was not accepted. */
    public Failure toFailure() {
        String why = json.path("refusals").isEmpty()
                ? "the outcome was rejected: " + json.path("requirements")
                : json.at("/refusals/0/code").asString() + ": "
                        + json.at("/refusals/0/message").asString();
        return new Failure(Code.GRAPH_REFUSED, why, "this did not settle the node")
                .with("refusals", json.path("refusals"))
                .with("result", json);
    }

    boolean awaitsApproval() {
        return json.at("/refusals/0/code").stringValue("").equals(APPROVAL_PENDING);
    }
}
