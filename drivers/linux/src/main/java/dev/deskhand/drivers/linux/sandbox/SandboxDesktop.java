package dev.deskhand.drivers.linux.sandbox;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopCapabilities;
import dev.deskhand.desktop.driver.SandboxLifecycle;
import dev.deskhand.drivers.linux.x11.X11Desktop;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The desktop in a sandbox. When any part of it ends, the rest is ended too. */
final class SandboxDesktop extends Desktop {
    private static final Duration LAST_REPORT = Duration.ofMillis(500);

    private final BubblewrapSandbox sandbox;
    private final X11Desktop x11;
    private final CompletableFuture<String> ended = new CompletableFuture<>();
    private final Lazy<DisplayRelay> relay;
    private volatile boolean stopped;

    SandboxDesktop(BubblewrapSandbox sandbox, X11Desktop x11) {
        this.sandbox = sandbox;
        this.x11 = x11;
        relay = new Lazy<>(() -> DisplayRelay.of(sandbox));
        var _ = CompletableFuture.anyOf(sandbox.init.ending, x11.lost())
                .thenRunAsync(this::endWithCause, Thread::startVirtualThread);
    }

    @Override
    public Description describe() {
        return x11.describe();
    }

    @Override
    public DesktopCapabilities capabilities() {
        return x11.capabilities();
    }

    @Override
    public Optional<SandboxLifecycle> sandbox() {
        return Optional.of(new SandboxLifecycle(
                new SharedExchange(Objects.requireNonNull(describe().exchange())),
                ended,
                Optional.of(() -> relay.get().name()),
                Optional.empty()));
    }

    @Override
    public void close() {
        stopped = true;
        relay.ifMade().ifPresent(DisplayRelay::close);
        // The sandbox first: nothing in it is worth a wait, and a gesture under way then fails at once.
        sandbox.close();
        x11.close();
    }

    private void endWithCause() {
        if (!stopped) {
            var ending = sandbox.init.ending;
            String cause = Deadline.after(LAST_REPORT).completes(ending)
                    ? sandbox.explain(ending.join())
                    : x11.lost().join().reason();
            close();
            ended.complete(cause);
        }
    }
}
