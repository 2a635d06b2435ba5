package dev.deskhand.desktop.tools;

import dev.deskhand.core.tool.Result;
import java.util.function.Supplier;

/**
 * What a call is about to do, once its arguments have been resolved against the desktop.
 *
 * @param description completes "would …", with no text that is to be typed
 * @param validate everything that can be checked without acting, for a dry run
 */
record Plan(String description, Runnable validate, Supplier<Result> run) {
    static Plan of(String description, Supplier<Result> run) {
        return new Plan(description, () -> {}, run);
    }
}
