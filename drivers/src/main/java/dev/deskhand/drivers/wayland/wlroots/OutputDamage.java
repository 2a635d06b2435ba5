package dev.deskhand.drivers.wayland.wlroots;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Damage;
import dev.deskhand.drivers.portable.Bell;
import dev.deskhand.drivers.wayland.seat.Monitors;
import dev.deskhand.drivers.wayland.wire.Compositor;
import dev.deskhand.drivers.wayland.wire.Event;
import dev.deskhand.drivers.wayland.wire.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Learns of drawing by asking for a corner of each output "once something has changed", over and over. */
final class OutputDamage implements Damage {
    /** Watching keeps a compositor from showing a game's or a film's frames directly, so it ends when nobody asks. */
    private static final Duration LINGER = Duration.ofSeconds(10);

    private static final Duration FIRST_FRAME = Duration.ofMillis(500);
    private static final int CORNER = 4;

    private final Compositor compositor;
    private final Monitors monitors;
    private final Frames frames;
    private final Bell drawn = new Bell();
    private final Map<Proxy, Watch> watches = new ConcurrentHashMap<>();
    private volatile Deadline wanted = Deadline.after(Duration.ZERO);

    OutputDamage(Compositor compositor, Monitors monitors, Frames frames) {
        this.compositor = compositor;
        this.monitors = monitors;
        this.frames = frames;
        var _ = compositor.lost().thenRun(() -> {
            drawn.ring();
            Thread.startVirtualThread(() -> watches.values().forEach(Watch::release));
        });
    }

    @Override
    public CompletableFuture<?> next(Deadline deadline) {
        wanted = Deadline.after(LINGER);
        List<Watch> all = monitors.all(deadline).stream()
                .map(monitor -> watches.computeIfAbsent(monitor.output(), Watch::new))
                .toList();
        all.forEach(Watch::ask);
        all.forEach(watch -> {
            var _ = deadline.within(FIRST_FRAME).completes(watch.primed);
        });
        return drawn.next();
    }

    private final class Watch {
        /** To a new manager everything counts as changed, so its first answer means nothing. */
        final CompletableFuture<Boolean> primed = new CompletableFuture<>();

        private final Proxy output;
        private final Proxy manager = compositor.bind(Screencopy.MANAGER, 2, Compositor.DEAF);
        private @Nullable Proxy request;
        private Frames.@Nullable Frame frame;
        private boolean ended;

        Watch(Proxy output) {
            this.output = output;
        }

        synchronized void ask() {
            if (request == null && !ended) {
                request = manager.create(1, this::onFrame, Proxy.Fresh.ID, 0, output, 0, 0, CORNER, CORNER);
                compositor.flush();
            }
        }

        synchronized void release() {
            ended = true;
            if (frame != null) {
                frame.destroy();
                frame = null;
            }
        }

        private synchronized void onFrame(Event event) {
            if (request == null || ended) {
                return;
            }
            if (event.opcode() == Screencopy.BUFFER) {
                Frames.Shape shape = Frames.Shape.read(event);
                if (frame != null && !frame.shape().equals(shape)) {
                    frame.destroy();
                    frame = null;
                }
                frame = frame == null ? frames.take(shape) : frame;
                request.send(2, frame.buffer());
                compositor.flush();
            } else if (event.opcode() == Screencopy.READY || event.opcode() == Screencopy.FAILED) {
                request.destroy(1);
                request = null;
                if (event.opcode() == Screencopy.FAILED || wanted.expired()) {
                    watches.remove(output);
                    manager.destroy(2);
                    release();
                }
                ask();
                if (!primed.complete(true)) {
                    drawn.ring();
                }
            }
        }
    }
}
