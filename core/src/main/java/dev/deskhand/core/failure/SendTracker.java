package dev.deskhand.core.failure;

import dev.deskhand.core.failure.Failure.Sent;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Knows how far one action has come, so that each of its failures says truly whether anything was sent. Raising a
 * window, moving the focus and scrolling into view do not count, since they do no harm when repeated.
 */
public final class SendTracker {
    private Sent sent = Sent.NOTHING;

    /** Runs work that only looks or prepares. */
    public static <T> T sendingNothing(Supplier<T> work) {
        return new SendTracker().reporting(work);
    }

    /** Runs the whole action, which must send by this tracker alone. */
    public <T> T reporting(Supplier<T> action) {
        try {
            return action.get();
        } catch (Failure failure) {
            throw failure.withSent(sent);
        }
    }

    public void send(Runnable sending) {
        var _ = send(
                () -> {
                    sending.run();
                    return true;
                },
                _ -> true);
    }

    /** Runs a part that sends. If it fails, its failure is believed; if not, {@code went} reads its answer. */
    public <T> T send(Supplier<T> sending, Predicate<T> went) {
        try {
            T answer = sending.get();
            sent = went.test(answer) ? Sent.SOMETHING : sent;
            return answer;
        } catch (Failure failure) {
            sent = failure.sent().compareTo(sent) > 0 ? failure.sent() : sent;
            throw failure;
        }
    }
}
