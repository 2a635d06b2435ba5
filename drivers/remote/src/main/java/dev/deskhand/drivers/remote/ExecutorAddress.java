package dev.deskhand.drivers.remote;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.websocket.WebSocketClient;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How an executor is reached.
 *
 * @param label what failures call it
 * @param container the name that cua's authentication asks for
 */
public record ExecutorAddress(
        String label, Dialer dialer, @Nullable String token, String container, Duration connectLimit) {
    /** Opens a new connection each time. */
    public interface Dialer {
        WebSocketClient dial(Deadline deadline) throws IOException;
    }

    @Override
    public String toString() {
        return label;
    }

    /** A failure for input whose reply never came. */
    Failure unanswered(String cause) {
        return new Failure(
                Code.EFFECT_UNKNOWN,
                "the input was sent to " + label + ", but then " + cause,
                "look at the screen before repeating it");
    }

    Failure lost(String cause) {
        return new Failure(
                Code.REMOTE_UNREACHABLE,
                "lost " + label + ": " + cause,
                "check that its executor runs, then try again");
    }
}
