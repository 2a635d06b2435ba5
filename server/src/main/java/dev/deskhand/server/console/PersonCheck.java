package dev.deskhand.server.console;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.control.LastAgentInput;
import dev.deskhand.desktop.control.TakeOverClaim;
import java.security.SecureRandom;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Tells a person from an agent that works the browser through the real desktop. The browser cannot: such clicks, keys
 * and accessibility actions look genuine. But each leaves a {@link LastAgentInput}, so a request far from any trace is a person's,
 * and so is the answer to a question that was asked after the last one.
 */
final class PersonCheck {
    /** Far longer than a browser takes to act on an event. */
    private static final Duration QUIET = Duration.ofSeconds(20);

    private static final Duration ANSWER_TIME = Duration.ofSeconds(30);

    /** Input that is under way leaves a trace several times as often. */
    private static final Duration SETTLED = Duration.ofMillis(200);

    private static final Duration SETTLING_LIMIT = Duration.ofSeconds(5);

    /** A number for the person to type. */
    record Challenge(String code, long seconds) {}

    private record Asked(String code, long lastInput) {}

    private final LastAgentInput trace;
    private final TakeOverClaim claim;
    private final SecureRandom random = new SecureRandom();
    private @Nullable Asked asked;
    private long answeredFor;

    PersonCheck(UserFolders homes) {
        trace = new LastAgentInput(homes);
        claim = TakeOverClaim.onRealDesktops(homes);
    }

    /** Whether an event that happened so many milliseconds ago cannot have been an agent's. */
    synchronized boolean passes(long age) {
        long last = trace.lastInput();
        return last == answeredFor || System.currentTimeMillis() - age - last > QUIET.toMillis();
    }

    /** Holds the agents back, so that a person has the keyboard for long enough to answer. */
    Challenge challenge() {
        claim.extend(ANSWER_TIME);
        Deadline deadline = Deadline.after(SETTLING_LIMIT);
        long last;
        do {
            last = trace.lastInput();
            deadline.sleep(SETTLED, "waiting for agents' input to end");
        } while (last != trace.lastInput());
        String code = Integer.toString(random.nextInt(1000, 10_000));
        synchronized (this) {
            asked = new Asked(code, last);
        }
        return new Challenge(code, ANSWER_TIME.toSeconds());
    }

    /** Each challenge takes one answer. After a right one, requests pass until an agent next sends input. */
    synchronized void confirm(String code) {
        Asked question = asked;
        long last = trace.lastInput();
        cancel();
        if (question == null || !question.code().equals(code)) {
            throw new Failure(Code.PERMISSION_DENIED, "that was not the number, so nothing was done", "try again");
        } else if (question.lastInput() != last) {
            throw new Failure(
                    Code.PERMISSION_DENIED,
                    "an agent used the keyboard or mouse meanwhile, so nothing was done",
                    "try again");
        }
        answeredFor = last;
    }

    synchronized void cancel() {
        if (asked != null && claim.inForce()) {
            claim.end();
        }
        asked = null;
    }
}
