package dev.deskhand.drivers.linux.x11.screen;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.drivers.linux.system.SharedMemory;
import dev.deskhand.drivers.linux.x11.server.X11Extension;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.Raster;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Captures into memory that the server shares with us. Buffers are lent out and used again. */
final class X11ShmBuffers {
    private static final int MAX_IDLE = 2;
    private static final int BAD_MATCH = 8;
    private static final int Z_PIXMAP = 2;

    private record Frame(int id, SharedMemory memory) {}

    private final X11Server server;
    private final X11Connection connection;
    private final ArrayDeque<Frame> idle = new ArrayDeque<>();
    private volatile boolean usable;

    X11ShmBuffers(X11Server server) {
        this.server = server;
        connection = server.connection();
        usable = server.has(X11Extension.SHM) && connection.passesDescriptors();
        var _ = connection.lost().thenRun(this::discardIdle);
    }

    boolean usable() {
        return usable;
    }

    /** Nothing if the server cannot do it this way. */
    Optional<ScreenCapture> capture(Rect area, Deadline deadline) {
        Frame frame = usable ? take(area.w() * area.h() * 4) : null;
        if (frame == null) {
            return Optional.empty();
        }
        boolean lent = false;
        try {
            var request = server.request(X11Extension.SHM, 4)
                    .u32(server.root())
                    .u16(area.x(), area.y(), area.w(), area.h())
                    .u32(-1, Z_PIXMAP, frame.id(), 0);
            var reply = connection.answerOrError(request, deadline);
            if (reply.isError()) {
                // A mismatch says only that the screen has just shrunk.
                usable = reply.u8(1) == BAD_MATCH;
                return Optional.empty();
            }
            lent = true;
            var returned = new AtomicBoolean();
            return Optional.of(new ScreenCapture(new Raster(frame.memory().bytes(), area.size(), area.w() * 4), () -> {
                if (!returned.getAndSet(true)) {
                    giveBack(frame);
                }
            }));
        } finally {
            if (!lent) {
                // Safe after a timeout too: the server fills it before it gets to any later request.
                giveBack(frame);
            }
        }
    }

    private synchronized @Nullable Frame take(int bytes) {
        for (Frame frame = idle.poll(); frame != null; frame = idle.poll()) {
            if (frame.memory().bytes().capacity() >= bytes) {
                return frame;
            }
            discard(frame);
        }
        try {
            var frame = new Frame(connection.freshId(), new SharedMemory(bytes));
            if (connection.pass(
                    server.request(X11Extension.SHM, 6).u32(frame.id(), 0),
                    frame.memory().descriptor())) {
                return frame;
            }
            frame.memory().close();
        } catch (IOException _) {
            usable = false;
        }
        return null;
    }

    private synchronized void giveBack(Frame frame) {
        if (usable && idle.size() < MAX_IDLE && !connection.lost().isDone()) {
            idle.push(frame);
        } else {
            discard(frame);
        }
    }

    private synchronized void discardIdle() {
        idle.forEach(this::discard);
        idle.clear();
    }

    private void discard(Frame frame) {
        connection.send(server.request(X11Extension.SHM, 2).u32(frame.id()));
        frame.memory().close();
    }
}
