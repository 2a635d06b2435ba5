package dev.deskhand.desktop.judge;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import tools.jackson.databind.JsonNode;

/**
 * A judge's choice among what its question offered.
 *
 * @param target a ref, or empty for an operation that takes none
 * @param probability of the target, or of an operation that takes none
 * @param remark the judge's own words, if it gave any
 */
public record JudgeDecision(
        JudgeOperation operation, String target, double probability, double confidence, String remark) {
    /** How sure a judge must be that the goal is reached, for its DONE to count. */
    public static final double COMPLETE = 0.5;

    public static Failure invalid(String why) {
        return new Failure(
                Code.PROTOCOL_ERROR, "the judge's answer is invalid: " + why, "try again, or use another judge");
    }

    /** A number from 0 to 1 in an answer. */
    public static double share(JsonNode value, String name) {
        double number = value.isNumber() ? value.numberValue().doubleValue() : Double.NaN;
        if (!(number >= 0 && number <= 1)) {
            throw invalid(name + " is not a number from 0 to 1");
        }
        return number;
    }
}
