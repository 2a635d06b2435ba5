package dev.deskhand.codex.graph;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.deskhand.codex.graph.GraphSnapshot.Acceptance;
import dev.deskhand.codex.plan.GraphJson;
import dev.deskhand.codex.plan.GraphRefusal;
import dev.deskhand.codex.plan.OutcomeValidators;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a submission.
 *
 * @param attempt absent if the credential named none
 */
public record SubmissionReceipt(
        String graphId,
        String nodeId,
        String outcomeId,
        @JsonUnwrapped Ruling ruling,
        @JsonUnwrapped @Nullable Attempt attempt) {
    static final String APPROVAL_PENDING = "approval-pending";

    /** Whether a request was stored, had been stored before, or why it was not. */
    public enum Verdict implements GraphJson.Keyword {
        COMMITTED,
        REPLAYED,
        REFUSED,
        CONFLICT,
        SETTLED
    }

    /** @param requirements what the validators said, if it came as far as them */
    public record Ruling(
            Verdict verdict,
            @Nullable Acceptance decision,
            List<GraphRefusal> refusals,
            @Nullable List<OutcomeValidators.Verdict> requirements) {
        static Ruling refusing(Verdict verdict, GraphRefusal why) {
            return new Ruling(verdict, null, List.of(why), null);
        }
    }

    public record Attempt(
            String planRevision,
            String attemptId,
            String submissionId,
            @Nullable List<String> settledNodes,
            GraphSnapshot.Phase phase,
            GraphSnapshot.@Nullable Stop stop) {}

    public boolean accepted() {
        return ruling.decision() == Acceptance.ACCEPTED;
    }

    /** For one that was not accepted. */
    public Failure toFailure() {
        String why = ruling.refusals().stream()
                .findFirst()
                .map(refusal -> refusal.code() + ": " + refusal.message())
                .orElseGet(() -> "the outcome was rejected: " + Json.tree(requireNonNull(ruling.requirements())));
        return new Failure(Code.GRAPH_REFUSED, why, "this did not settle the node")
                .with("refusals", ruling.refusals())
                .with("result", GraphJson.object(this));
    }

    boolean awaitsApproval() {
        return ruling.refusals().stream().anyMatch(refusal -> refusal.code().equals(APPROVAL_PENDING));
    }
}
