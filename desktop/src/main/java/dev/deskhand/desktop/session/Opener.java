package dev.deskhand.desktop.session;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Drivers;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Opens sessions, each on a thread of its own, so that no lock is held meanwhile and other calls can join the wait. */
record Opener(Seats seats, Consumer<Session> opened) {
    /** Containers and pods may first have to fetch their image, and a microVM to boot. */
    private static final Duration GUEST_START = Duration.ofMinutes(5);

    private static final Set<Code> PASSING = Set.of(Code.REMOTE_UNREACHABLE, Code.TIMEOUT);
    private static final Duration PAUSE = Duration.ofSeconds(1);

    /** The session is among the holdings from now on, until it fails. */
    CompletableFuture<Session> begin(String key, Wish wish, Origin origin, Applicant applicant, Holdings holdings) {
        var started = new CompletableFuture<Session>();
        holdings.add(key, started);
        Thread.startVirtualThread(() -> {
            try {
                started.complete(persist(Holdings.idOf(key), wish, origin, applicant));
            } catch (RuntimeException | Error e) {
                String what = origin.resumed() ? "could not be restored after a restart" : "failed to start";
                synchronized (holdings) {
                    holdings.remove(key, what + (e instanceof Failure f ? " (" + f.reason() + ")" : ""));
                    started.completeExceptionally(e);
                }
            }
        });
        return started;
    }

    private Session persist(String id, Wish wish, Origin origin, Applicant applicant) {
        while (true) {
            try {
                return open(id, wish, origin, applicant);
            } catch (Failure failure) {
                if (origin.occasion() != Origin.Occasion.SUCCESSION
                        || !PASSING.contains(failure.code())
                        || applicant.deadline().remaining().compareTo(PAUSE.multipliedBy(2)) < 0) {
                    throw failure;
                }
                applicant.deadline().sleep(PAUSE, "restoring the session");
            }
        }
    }

    private Session open(String id, Wish wish, Origin origin, Applicant applicant) {
        boolean slow = origin.request() instanceof Drivers.Request.Sandbox sandbox
                && !sandbox.provider().equals(ComputerSettings.BUILT_IN_PROVIDER)
                && origin.ticket() == null;
        Deadline deadline = applicant
                .deadline()
                .within(
                        slow
                                ? GUEST_START
                                : Duration.ofMillis(applicant.settings().connectTimeoutMs()));
        Seat seat = seats.take(origin, applicant.caller(), applicant.config(), deadline);
        Session session;
        try {
            // The unstarted session must open without it, or computer_permissions could not ask.
            if (!id.equals(Session.NATIVE) && applicant.settings().screenCapturePreflight()) {
                seat.desktop().preflight(deadline);
            }
            session = new Session(id, applicant.caller(), applicant.config(), seat, wish, deadline);
        } catch (RuntimeException e) {
            seat.release().run();
            throw e;
        }
        opened.accept(session);
        return session;
    }
}
