package dev.deskhand.drivers.wayland.wlroots;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Capture;
import dev.deskhand.desktop.driver.Damage;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.drivers.portable.Mosaic;
import dev.deskhand.drivers.wayland.seat.Monitors;
import dev.deskhand.drivers.wayland.wire.Compositor;
import dev.deskhand.drivers.wayland.wire.Event;
import dev.deskhand.drivers.wayland.wire.Proxy;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.Raster;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Captures through {@code wlr-screencopy}. */
public final class Screencopy implements Screen, AutoCloseable {
    public static final String MANAGER = "zwlr_screencopy_manager_v1";

    static final int BUFFER = 0;
    static final int FLAGS = 1;
    static final int READY = 2;
    static final int FAILED = 3;

    private final Compositor compositor;
    private final Monitors monitors;
    private final Proxy manager;
    private final Frames frames;
    private final Optional<Damage> damage;

    public Screencopy(Compositor compositor, Monitors monitors) {
        this.compositor = compositor;
        this.monitors = monitors;
        manager = compositor.bind(MANAGER, 1, Compositor.DEAF);
        frames = new Frames(compositor);
        damage = compositor.globals(MANAGER).getFirst().version() < 2
                ? Optional.empty()
                : Optional.of(new OutputDamage(compositor, monitors, frames));
    }

    @Override
    public List<Display> displays(Deadline deadline) {
        return monitors.displays(deadline);
    }

    @Override
    public Capture capture(Rect area, Deadline deadline) {
        List<Monitors.Monitor> all = monitors.all(deadline);
        return Mosaic.capture(
                area,
                all.stream().map(Monitors.Monitor::display).toList(),
                display -> new Mosaic.Tile(display.bounds(), copy(all.get(display.id()), deadline)));
    }

    @Override
    public Optional<Damage> damage() {
        return damage;
    }

    @Override
    public void close() {
        frames.close();
    }

    private Capture.Leased copy(Monitors.Monitor monitor, Deadline deadline) {
        var offered = new CompletableFuture<Frames.Shape>();
        var copied = new CompletableFuture<Boolean>();
        var bottomUp = new AtomicBoolean();
        Consumer<Event> listener = event -> {
            switch (event.opcode()) {
                case BUFFER -> offered.complete(Frames.Shape.read(event));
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
        Proxy request = manager.create(0, listener, Proxy.Fresh.ID, 0, monitor.output());
        Frames.Frame frame = null;
        try {
            frame = frames.take(compositor.await(offered, deadline, "asking for a capture"));
            request.send(0, frame.buffer());
            compositor.await(copied, deadline, "waiting for the monitor to draw");
            Frames.Frame filled = frame;
            Raster raster = Pixels.upright(frame.memory().bytes(), frame.shape(), bottomUp.get(), monitor.transform());
            frame = null;
            return new Capture.Leased(raster, () -> frames.giveBack(filled));
        } finally {
            request.destroy(1);
            if (frame != null) {
                frame.destroy();
            }
        }
    }
}
