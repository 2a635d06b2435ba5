package dev.deskhand.desktop.session;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.DesktopDrivers.Request;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Opens sessions, each on a thread of its own, so that no lock is held meanwhile and other calls can join the wait. */
record DesktopSessionOpener(DesktopPool desktops, Consumer<DesktopSession> opened) {
    /** Containers and pods may first have to fetch their image, and a microVM to boot. */
    private static final Duration GUEST_START = Duration.ofMinutes(5);

    private static final Set<Code> TRANSIENT = Set.of(Code.REMOTE_UNREACHABLE, Code.TIMEOUT);
    private static final Duration PAUSE = Duration.ofSeconds(1);

    /** The session is among the caller's from now on, until it fails. */
    CompletableFuture<DesktopSession> begin(
            String key, StartOptions options, DesktopOrigin origin, SessionRequester requester, CallerSessions owned) {
        var started = new CompletableFuture<DesktopSession>();
        owned.add(key, started);
        Thread.startVirtualThread(() -> {
            try {
                started.complete(openWithRetries(CallerSessions.idOf(key), options, origin, requester));
            } catch (RuntimeException | Error e) {
                String what = origin.resumed() ? "could not be restored after a restart" : "failed to start";
                synchronized (owned) {
                    owned.remove(key, what + (e instanceof Failure f ? " (" + f.reason() + ")" : ""));
                    started.completeExceptionally(e);
                }
            }
        });
        return started;
    }

    private DesktopSession openWithRetries(
            String id, StartOptions options, DesktopOrigin origin, SessionRequester requester) {
        while (true) {
            try {
                return open(id, options, origin, requester);
            } catch (Failure failure) {
                if (origin.mode() != DesktopOrigin.Mode.HANDOVER
                        || !TRANSIENT.contains(failure.code())
                        || requester.deadline().remaining().compareTo(PAUSE.multipliedBy(2)) < 0) {
                    throw failure;
                }
                requester.deadline().sleep(PAUSE, "restoring the session");
            }
        }
    }

    private DesktopSession open(String id, StartOptions options, DesktopOrigin origin, SessionRequester requester) {
        boolean slow = origin.request() instanceof Request.Sandbox sandbox
                && !sandbox.provider().equals(ComputerSettings.BUILT_IN_PROVIDER)
                && origin.mode() != DesktopOrigin.Mode.HANDOVER;
        Duration limit =
                slow ? GUEST_START : Duration.ofMillis(requester.settings().connectTimeoutMs());
        Deadline deadline = requester.deadline().within(limit);
        DesktopLease desktopLease = desktops.take(origin, requester.caller(), requester.config(), deadline);
        DesktopSession session;
        try {
            // The unstarted session must open without it, or computer_permissions could not ask.
            if (!id.equals(DesktopSession.NATIVE) && requester.settings().screenCapturePreflight()) {
                desktopLease.desktop().permissions().ifPresent(system -> system.requireCapture(deadline));
            }
            session = new DesktopSession(id, requester, desktopLease, options, deadline);
        } catch (RuntimeException e) {
            desktopLease.release().run();
            throw e;
        }
        opened.accept(session);
        return session;
    }
}
