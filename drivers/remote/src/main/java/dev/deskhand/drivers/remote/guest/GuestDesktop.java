package dev.deskhand.drivers.remote.guest;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopCapabilities;
import dev.deskhand.desktop.driver.SandboxLifecycle;
import dev.deskhand.drivers.remote.ExecutorDesktop;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The desktop in a container or pod. It stays connected, since a guest that is left alone ends itself. */
final class GuestDesktop extends Desktop implements SandboxLifecycle.Handover {
    private static final Duration LOOK_LIMIT = Duration.ofSeconds(10);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private final GuestTicket ticket;
    private final Guest guest;
    private final ExecutorDesktop far;
    private final Cancellation closing = new Cancellation();
    private final CompletableFuture<String> ended = new CompletableFuture<>();

    private volatile boolean leftRunning;

    GuestDesktop(GuestTicket ticket, Guest guest, ExecutorDesktop far) {
        this.ticket = ticket;
        this.guest = guest;
        this.far = far;
        Thread.ofVirtual().name("guest-watch").start(this::keepConnected);
    }

    static String labelOf(GuestTicket ticket) {
        return "sandbox:" + ticket.name();
    }

    @Override
    public Description describe() {
        return new Description("linux", ticket.provider(), labelOf(ticket), labelOf(ticket), null);
    }

    @Override
    public DesktopCapabilities capabilities() {
        return far.capabilities().withLauncher(new GuestLauncher(guest, far));
    }

    @Override
    public Optional<SandboxLifecycle> sandbox() {
        return Optional.of(new SandboxLifecycle(new GuestExchange(guest), ended, Optional.empty(), Optional.of(this)));
    }

    @Override
    public String ticket() {
        return Json.write(ticket);
    }

    @Override
    public void leaveRunning() {
        leftRunning = true;
    }

    @Override
    public void close() {
        closing.cancel();
        far.close();
        if (!leftRunning) {
            guest.remove();
        }
    }

    private void keepConnected() {
        Duration pause = Duration.ofMillis(100);
        while (closing.reason().isEmpty()) {
            try {
                var _ = far.connection(Deadline.after(LOOK_LIMIT, closing)).join();
                pause = Duration.ofMillis(100);
            } catch (Failure _) {
                Deadline.pause(pause);
                pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
            }
            Optional<String> death =
                    closing.reason().isEmpty() ? guest.death(Deadline.after(LOOK_LIMIT)) : Optional.empty();
            if (death.isPresent()) {
                ended.complete(death.get());
                return;
            }
        }
    }
}
