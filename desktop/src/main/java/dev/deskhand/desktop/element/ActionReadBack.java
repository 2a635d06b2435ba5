package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.element.ElementActionResult.Way;
import dev.deskhand.ui.tree.Element;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Reads the effect of an action back from its element, and makes the result or the failure of that. */
record ActionReadBack(LiveElement live, ElementAction action) {
    /** {@code otherwise} completes a sentence about the element. */
    ElementActionResult verify(Way way, Predicate<Element> done, Supplier<String> success, Supplier<String> otherwise) {
        try {
            if (live.comesTo(done)) {
                return verified(way, success.get());
            }
        } catch (Failure failure) {
            if (failure.code() == Code.STALE_REF) {
                return unverified(way, "it was gone before its state could be read back");
            }
            throw new Failure(
                    Code.EFFECT_UNKNOWN,
                    action + " was sent to " + live.label() + ", and reading it back failed: " + failure.reason(),
                    "look at it before repeating the action");
        }
        throw refuted(otherwise.get());
    }

    Failure refuted(String state) {
        return new Failure(
                        Code.NOT_ACTIONABLE,
                        action + " was sent, but " + live.label() + " " + state,
                        "look at it before trying another way")
                .with("verified", false);
    }

    ElementActionResult verified(Way way, String remark) {
        return new ElementActionResult(live.shown(), way, true, remark);
    }

    ElementActionResult unverified(Way way, String remark) {
        return new ElementActionResult(live.shown(), way, false, remark);
    }
}
