package dev.deskhand.drivers.remote.guest;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.desktop.driver.Clipboard;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.ExchangeFolder;
import dev.deskhand.desktop.driver.Input;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.drivers.remote.ExecutorDesktop;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** The desktop in a container or pod. It stays connected, since a guest that is left alone ends itself. */
final class GuestDesktop implements Desktop {
    private static final Duration LOOK_LIMIT = Duration.ofSeconds(10);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    private final GuestTicket ticket;
    private final Guest guest;
    private final GuestTunnels tunnels;
    private final ExecutorDesktop far;
    private final Cancellation closing = new Cancellation();
    private final CompletableFuture<String> ended = new CompletableFuture<>();
    private final AtomicLong launches = new AtomicLong();
    private volatile boolean spared;

    GuestDesktop(GuestTicket ticket, Guest guest, GuestTunnels tunnels, ExecutorDesktop far) {
        this.ticket = ticket;
        this.guest = guest;
        this.tunnels = tunnels;
        this.far = far;
        Thread.ofVirtual().name("guest-watch").start(this::stayInTouch);
    }

    static String labelOf(GuestTicket ticket) {
        return "sandbox:" + ticket.name();
    }

    @Override
    public Description describe() {
        return new Description("linux", ticket.provider(), labelOf(ticket), labelOf(ticket), null);
    }

    @Override
    public Screen screen() {
        return far;
    }

    @Override
    public Input input() {
        return far;
    }

    @Override
    public Windows windows() {
        return far;
    }

    @Override
    public Clipboard clipboard() {
        return far;
    }

    @Override
    public Elements elements() {
        return far.elements();
    }

    @Override
    public AppLauncher launcher() {
        return new GuestLauncher(guest, far, launches);
    }

    @Override
    public ExchangeFolder exchange() {
        return new GuestExchange(guest);
    }

    @Override
    public void perform(InputAction action, Deadline deadline) {
        far.perform(action, deadline);
    }

    @Override
    public CompletableFuture<String> ended() {
        return ended;
    }

    @Override
    public Optional<String> ticket() {
        return Optional.of(Json.write(ticket));
    }

    @Override
    public long mutationsSent() {
        return far.mutationsSent() + launches.get();
    }

    @Override
    public void leaveRunning() {
        spared = true;
    }

    @Override
    public void close() {
        closing.cancel();
        far.close();
        tunnels.close();
        if (!spared) {
            guest.remove();
        }
    }

    private void stayInTouch() {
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
