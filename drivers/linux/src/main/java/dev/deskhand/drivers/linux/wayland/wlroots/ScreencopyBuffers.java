package dev.deskhand.drivers.linux.wayland.wlroots;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.drivers.linux.system.SharedMemory;
import dev.deskhand.drivers.linux.wayland.wire.WaylandConnection;
import dev.deskhand.drivers.linux.wayland.wire.WaylandEvent;
import dev.deskhand.drivers.linux.wayland.wire.WaylandProxy;
import dev.deskhand.ui.geometry.Size;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** Buffers that the compositor copies an output into. A few are kept, since mapping one costs more than filling it. */
final class ScreencopyBuffers implements AutoCloseable {
    private static final int MOST_IDLE = 4;
    private static final long MOST_BYTES = 1 << 30;

    /** The layout that the compositor asks for. */
    record Shape(int format, Size size, int stride) {
        static Shape read(WaylandEvent event) {
            return new Shape(event.number(), new Size(event.number(), event.number()), event.number());
        }
    }

    record Frame(Shape shape, SharedMemory memory, WaylandProxy buffer) {
        void destroy() {
            buffer.destroy(0);
            memory.close();
        }
    }

    private final WaylandConnection compositor;
    private final Deque<Frame> idle = new ArrayDeque<>();
    private boolean closed;

    ScreencopyBuffers(WaylandConnection compositor) {
        this.compositor = compositor;
    }

    synchronized Frame take(Shape shape) {
        Optional<Frame> kept =
                idle.stream().filter(frame -> frame.shape.equals(shape)).findFirst();
        kept.ifPresent(idle::remove);
        return kept.orElseGet(() -> make(shape));
    }

    synchronized void giveBack(Frame frame) {
        idle.push(frame);
        while (idle.size() > (closed ? 0 : MOST_IDLE)) {
            idle.removeLast().destroy();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        idle.forEach(Frame::destroy);
        idle.clear();
    }

    private Frame make(Shape shape) {
        long bytes = (long) shape.stride * shape.size.height();
        try {
            if (bytes <= 0 || bytes > MOST_BYTES) {
                throw new IOException("the compositor asks for " + bytes + " bytes");
            }
            var memory = new SharedMemory((int) bytes);
            return new Frame(shape, memory, compositor.createBuffer(memory, shape.size, shape.stride, shape.format));
        } catch (IOException e) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE, "no memory for a capture: " + e.getMessage(), "free some memory", e);
        }
    }
}
