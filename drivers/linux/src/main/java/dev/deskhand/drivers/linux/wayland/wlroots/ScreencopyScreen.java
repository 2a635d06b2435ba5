package dev.deskhand.drivers.linux.wayland.wlroots;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.drivers.common.MultiMonitorCapture;
import dev.deskhand.drivers.linux.wayland.seat.WaylandOutputs;
import dev.deskhand.drivers.linux.wayland.wire.WaylandConnection;
import dev.deskhand.drivers.linux.wayland.wire.WaylandEvent;
import dev.deskhand.drivers.linux.wayland.wire.WaylandProxy;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.Raster;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Captures through {@code wlr-screencopy}. */
public final class ScreencopyScreen implements Screen, AutoCloseable {
    public static final String MANAGER = "zwlr_screencopy_manager_v1";

    static final int BUFFER = 0;
    static final int FLAGS = 1;
    static final int READY = 2;
    static final int FAILED = 3;

    private final WaylandConnection compositor;
    private final WaylandOutputs monitors;
    private final WaylandProxy manager;
    private final ScreencopyBuffers buffers;
    private final Optional<ScreenDamage> damage;

    public ScreencopyScreen(WaylandConnection compositor, WaylandOutputs monitors) {
        this.compositor = compositor;
        this.monitors = monitors;
        manager = compositor.bind(MANAGER, 1);
        buffers = new ScreencopyBuffers(compositor);
        damage = compositor.globals(MANAGER).getFirst().version() < 2
                ? Optional.empty()
                : Optional.of(new ScreencopyDamage(compositor, monitors, buffers));
    }

    @Override
    public List<Display> displays(Deadline deadline) {
        return monitors.displays(deadline);
    }

    @Override
    public ScreenCapture capture(Rect area, Deadline deadline) {
        List<WaylandOutputs.Monitor> all = monitors.all(deadline);
        List<Display> displays =
                all.stream().map(WaylandOutputs.Monitor::display).toList();
        return MultiMonitorCapture.capture(area, displays, display -> copy(all.get(display.id()), deadline));
    }

    @Override
    public Optional<ScreenDamage> damage() {
        return damage;
    }

    @Override
    public void close() {
        buffers.close();
    }

    private ScreenCapture copy(WaylandOutputs.Monitor monitor, Deadline deadline) {
        var offered = new CompletableFuture<ScreencopyBuffers.Shape>();
        var copied = new CompletableFuture<Boolean>();
        var bottomUp = new AtomicBoolean();
        Consumer<WaylandEvent> listener = event -> {
            switch (event.opcode()) {
                case BUFFER -> offered.complete(ScreencopyBuffers.Shape.read(event));
                case FLAGS -> bottomUp.set((event.number() & 1) != 0);
                case READY -> copied.complete(true);
                case FAILED -> {
                    var refusal = new Failure(
                            Code.DISPLAY_LOST,
                            "the compositor refused to copy monitor "
                                    + monitor.display().id(),
                            "wake the monitor, or allow screen capture in the compositor");
                    offered.completeExceptionally(refusal);
                    copied.completeExceptionally(refusal);
                }
                default -> {}
            }
        };
        WaylandProxy request = manager.create(0, listener, WaylandProxy.Fresh.ID, 0, monitor.output());
        ScreencopyBuffers.Frame frame = null;
        try {
            frame = buffers.take(compositor.await(offered, deadline, "asking for a capture"));
            request.send(0, frame.buffer());
            compositor.await(copied, deadline, "waiting for the monitor to draw");
            ScreencopyBuffers.Frame filled = frame;
            Raster raster = ScreencopyPixels.upright(
                    frame.memory().bytes(), frame.shape(), bottomUp.get(), monitor.transform());
            frame = null;
            return new ScreenCapture(raster, () -> buffers.giveBack(filled));
        } finally {
            request.destroy(1);
            if (frame != null) {
                frame.destroy();
            }
        }
    }
}
