package dev.deskhand.desktop.tools;

import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.Scope;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a call is about to do, once its arguments have been resolved against the desktop.
 *
 * @param description completes "would …", with no text that is to be typed
 * @param validate everything that can be checked without acting, for a dry run
 * @param aim the program whose changes are observed, if any is known beforehand
 */
record Plan(String description, Runnable validate, Supplier<Result> run, Supplier<Optional<Scope>> aim) {
    Plan(String description, Runnable validate, Supplier<Result> run) {
        this(description, validate, run, () -> Optional.of(new Scope.Foreground()));
    }

    Plan aimedAt(Supplier<Optional<Scope>> other) {
        return new Plan(description, validate, run, other);
    }

    Plan inWindow(long id) {
        return aimedAt(() -> Optional.of(new Scope.InWindow(id)));
    }

    static Plan of(String description, Supplier<Result> run) {
        return new Plan(description, () -> {}, run);
    }
}
