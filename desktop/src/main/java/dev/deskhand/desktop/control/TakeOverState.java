package dev.deskhand.desktop.control;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.session.DesktopSession;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one session's agent knows of a person's use of its desktop. */
final class TakeOverState {
    private static final Duration POLL = Duration.ofMillis(50);

    private final TakeOverClaim own;
    private final @Nullable TakeOverClaim shared;
    private final AtomicLong lookedAt;

    private TakeOverState(DesktopSession session) {
        own = TakeOverClaim.on(session);
        shared = session.isSandbox()
                ? null
                : TakeOverClaim.onRealDesktops(session.caller().folders());
        lookedAt = new AtomicLong(session.created().toEpochMilli());
        if (session.isSandbox()) {
            var _ = session.ending().onCancel(own::erase);
        }
    }

    static TakeOverState of(DesktopSession session) {
        return session.attachment(TakeOverState.class, () -> new TakeOverState(session));
    }

    boolean personHasIt() {
        return until() > System.currentTimeMillis();
    }

    /** Why the agent may not send input now: a person has the desktop, or has had it since the agent last looked. */
    Optional<Failure> objection() {
        long until = until();
        if (until > System.currentTimeMillis()) {
            return Optional.of(new Failure(
                            Code.TAKEN_OVER,
                            "a person has taken over this desktop, which ends your input",
                            "repeat the call to wait for them, then look at the screen again")
                    .with("handed_back", false));
        } else if (until > lookedAt.get()) {
            return Optional.of(new Failure(
                            Code.TAKEN_OVER,
                            "a person has used this desktop and handed it back, so the screen may have changed",
                            "take a screenshot or observe, then act on what you see")
                    .with("handed_back", true));
        }
        return Optional.empty();
    }

    /** Returns when the person hands back or the time is up. */
    void awaitHandBack(Deadline deadline) {
        while (personHasIt() && !deadline.expired()) {
            deadline.idle(POLL);
        }
    }

    /** Runs a read, which counts as a fresh look, and adds what the agent must know. */
    Result look(Supplier<Result> read) {
        long until = until();
        boolean held = until > System.currentTimeMillis();
        Result result = read.get();
        if (held) {
            return result.plusLine("A person has taken over this desktop; your input is refused until they hand back.")
                    .with("taken_over", true);
        } else if (until > lookedAt.getAndAccumulate(until, Math::max)) {
            return result.plusLine("A person has used this desktop and handed it back; the screen may have changed.")
                    .with("handed_back", true);
        }
        return result;
    }

    private long until() {
        return Math.max(own.endsAt(), shared == null ? 0 : shared.endsAt());
    }
}
