package dev.deskhand.drivers.linux.wayland.wlroots;

import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.drivers.linux.wayland.seat.WaylandOutputs;
import dev.deskhand.drivers.linux.wayland.wire.WaylandConnection;
import dev.deskhand.drivers.linux.wayland.wire.WaylandEvent;
import dev.deskhand.drivers.linux.wayland.wire.WaylandProxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Learns of drawing by asking for a corner of each output "once something has changed", over and over. */
final class ScreencopyDamage implements ScreenDamage {
    /** Watching keeps a compositor from showing a game's or a film's frames directly, so it ends when nobody asks. */
    private static final Duration LINGER = Duration.ofSeconds(10);

    private static final Duration FIRST_FRAME = Duration.ofMillis(500);
    private static final int CORNER = 4;

    private final WaylandConnection compositor;
    private final WaylandOutputs monitors;
    private final ScreencopyBuffers buffers;
    private final ChangeSignal drawn = new ChangeSignal();
    private final Map<WaylandProxy, Watch> watches = new ConcurrentHashMap<>();
    private volatile Deadline wanted = Deadline.after(Duration.ZERO);

    ScreencopyDamage(WaylandConnection compositor, WaylandOutputs monitors, ScreencopyBuffers buffers) {
        this.compositor = compositor;
        this.monitors = monitors;
        this.buffers = buffers;
        var _ = compositor.lost().thenRun(() -> {
            drawn.raise();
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
        all.forEach(watch -> deadline.within(FIRST_FRAME).completes(watch.primed));
        return drawn.next();
    }

    private final class Watch {
        /** To a new manager everything counts as changed, so its first answer means nothing. */
        final CompletableFuture<Boolean> primed = new CompletableFuture<>();

        private final WaylandProxy output;
        private final WaylandProxy manager = compositor.bind(ScreencopyScreen.MANAGER, 2);
        private @Nullable WaylandProxy request;
        private ScreencopyBuffers.@Nullable Frame frame;
        private boolean ended;

        Watch(WaylandProxy output) {
            this.output = output;
        }

        synchronized void ask() {
            if (request == null && !ended) {
                request = manager.create(1, this::onFrame, WaylandProxy.Fresh.ID, 0, output, 0, 0, CORNER, CORNER);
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

        private synchronized void onFrame(WaylandEvent event) {
            if (request == null || ended) {
                return;
            }
            if (event.opcode() == ScreencopyScreen.BUFFER) {
                ScreencopyBuffers.Shape shape = ScreencopyBuffers.Shape.read(event);
                if (frame != null && !frame.shape().equals(shape)) {
                    frame.destroy();
                    frame = null;
                }
                frame = frame == null ? buffers.take(shape) : frame;
                request.send(2, frame.buffer());
                compositor.flush();
            } else if (event.opcode() == ScreencopyScreen.READY || event.opcode() == ScreencopyScreen.FAILED) {
                request.destroy(1);
                request = null;
                if (event.opcode() == ScreencopyScreen.FAILED || wanted.expired()) {
                    watches.remove(output);
                    manager.destroy(2);
                    release();
                }
                ask();
                if (!primed.complete(true)) {
                    drawn.raise();
                }
            }
        }
    }
}
