package dev.deskhand.drivers.common.accessibility;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.Window;

/** The failures of reading and working elements that every system words alike. */
public final class AccessibilityFailures {
    private AccessibilityFailures() {}

    public static Failure gone() {
        return new Failure(
                Code.STALE_REF,
                "that element no longer exists",
                "get a new ref from computer_observe or computer_find");
    }

    /** For an action that may or may not have happened. */
    public static Failure unanswered() {
        return unconfirmed("did not confirm it");
    }

    /** {@code what} completes "the program …". */
    public static Failure unconfirmed(String what) {
        return new Failure(
                        Code.EFFECT_UNKNOWN,
                        "the action was sent, but the program " + what,
                        "look at the result before repeating it")
                .withSent(Failure.Sent.SOMETHING);
    }

    /** For a read that the system gave up on. */
    public static Failure frozen(String program) {
        return new Failure(
                Code.TIMEOUT,
                program + " does not answer, so it is frozen or busy",
                "try again later; screenshots and other programs still work");
    }

    /** The cause of a {@code no_tree}. */
    public static String exposesNothing(Window window) {
        return "the program of window " + window.id() + " (" + Texts.quote(window.app(), 60) + ") exposes no elements";
    }

    public static void requireNoNul(String text) {
        if (text.indexOf('\0') >= 0) {
            throw Failure.invalid("text holds a NUL character, which no field can take", "remove it")
                    .withSent(Failure.Sent.NOTHING);
        }
    }
}
