package dev.deskhand.browser.page;

import dev.deskhand.browser.page.FieldOutcome.Verdict;
import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Failure;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Reads one field again after the timers and requests that filling it set off, since those may take the value back. */
public final class SecondLook {
    private static final ThreadLocal<Boolean> LEFT_TO_FORM = ThreadLocal.withInitial(() -> false);

    /** What became of a value that the field had held. */
    enum Loss {
        /** The field is there, with something else. */
        CHANGED,
        /** The field has gone, or the page has moved on. */
        GONE
    }

    private SecondLook() {}

    /** Runs the steps of a form that looks at all its fields again by itself, so that it waits only once. */
    public static <T> T leftToForm(Supplier<T> steps) {
        LEFT_TO_FORM.set(true);
        try {
            return steps.get();
        } finally {
            LEFT_TO_FORM.remove();
        }
    }

    /**
     * @param outcomeOf reads the outcome from what {@code filling} gives
     * @param lost gives the answer for a value that did not stay, or throws
     */
    static <T> T after(
            PageAccess access,
            PageElement field,
            Supplier<T> filling,
            Function<T, FieldOutcome> outcomeOf,
            BiFunction<T, Loss, T> lost) {
        if (LEFT_TO_FORM.get()) {
            return filling.get();
        }
        var watch = new FormWatch(access, field::document);
        try {
            T filled = filling.get();
            FieldOutcome outcome = outcomeOf.apply(filled);
            if (outcome.verdict() != Verdict.HELD || access.interrupted()) {
                return filled;
            }
            Optional<Boolean> holds = watch.awaitAnswers(access)
                    ? access.unlessInterrupted(
                            () -> access.unlessLeaving(limit -> outcome.check().holds(access.until(limit))))
                    : Optional.empty();
            if (holds.orElse(false)) {
                return filled;
            }
            boolean there = holds.isPresent()
                    && new PageFields(access)
                            .askUnlessGone(field, "isShown")
                            .filter(JsonNode::asBoolean)
                            .isPresent();
            return lost.apply(filled, there ? Loss.CHANGED : Loss.GONE);
        } finally {
            if (!access.interrupted()) {
                var _ = Failure.tolerating(() -> watch.end(access));
            }
        }
    }
}
