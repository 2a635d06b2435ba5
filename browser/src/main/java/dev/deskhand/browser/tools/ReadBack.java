package dev.deskhand.browser.tools;

import dev.deskhand.browser.page.FieldOutcome;
import dev.deskhand.core.tool.Result;

/** Whether a field was seen to hold what it was given, for the reply and for the form that the field is a part of. */
record ReadBack(FieldOutcome outcome) {
    boolean verified() {
        return outcome.verdict() == FieldOutcome.Verdict.HELD;
    }

    /** The reply that has this sentence and the outcome's remark. */
    Result after(String sentence) {
        return Result.of((sentence + " " + outcome.remark()).strip())
                .with("verified", verified())
                .withValue(this);
    }
}
