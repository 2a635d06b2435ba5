package dev.deskhand.browser.tools;

import dev.deskhand.core.tool.Result;

/** Whether a field was seen to hold what it was given. */
record ReadBack(boolean verified) {
    Result addTo(Result result) {
        return result.with("verified", verified).withValue(this);
    }
}
