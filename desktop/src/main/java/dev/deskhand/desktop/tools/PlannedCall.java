package dev.deskhand.desktop.tools;

import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.ElementScope;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a call is about to do, once its arguments have been resolved against the desktop.
 *
 * @param description completes "would …", with no text that is to be typed
 * @param validate everything that can be checked without acting, for a dry run
 * @param aim the program whose changes are observed, if any is known beforehand
 */
record PlannedCall(String description, Runnable validate, Supplier<Result> run, Supplier<Optional<ElementScope>> aim) {
    PlannedCall(String description, Runnable validate, Supplier<Result> run) {
        this(description, validate, run, () -> Optional.of(new ElementScope.Foreground()));
    }

    PlannedCall aimedAt(Supplier<Optional<ElementScope>> other) {
        return new PlannedCall(description, validate, run, other);
    }

    PlannedCall inWindow(long id) {
        return aimedAt(() -> Optional.of(new ElementScope.InWindow(id)));
    }

    static PlannedCall of(String description, Supplier<Result> run) {
        return new PlannedCall(description, () -> {}, run);
    }
}
