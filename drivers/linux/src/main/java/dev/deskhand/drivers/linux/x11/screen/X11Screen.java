package dev.deskhand.drivers.linux.x11.screen;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.drivers.common.MultiMonitorCapture;
import dev.deskhand.drivers.linux.x11.server.X11Extension;
import dev.deskhand.drivers.linux.x11.server.X11Protocol;
import dev.deskhand.drivers.linux.x11.server.X11Server;
import dev.deskhand.drivers.linux.x11.wire.X11Connection;
import dev.deskhand.drivers.linux.x11.wire.X11Packet;
import dev.deskhand.drivers.linux.x11.wire.X11Setup;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.Raster;
import java.util.List;
import java.util.Optional;

/** One server's screen. */
public final class X11Screen implements Screen {
    /** Four 8K monitors. */
    private static final long MAX_PIXELS = 4L * 7680 * 4320;

    private static final int STRIP_BYTES = X11Connection.MAX_REPLY_BYTES / 4;

    private final X11Server server;
    private final RandrMonitors monitors;
    private final X11ShmBuffers buffers;
    private final X11Damage damage;

    public X11Screen(X11Server server) {
        this.server = server;
        monitors = new RandrMonitors(server);
        buffers = new X11ShmBuffers(server);
        damage = new X11Damage(server);
    }

    @Override
    public List<Display> displays(Deadline deadline) {
        return monitors.list(deadline);
    }

    @Override
    public ScreenCapture capture(Rect area, Deadline deadline) {
        X11Setup setup = server.connection().setup();
        if (!setup.plainPixels()) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "the screen's pixel format (depth " + setup.depth() + ") cannot be captured",
                    "run the X server at depth 24");
        }
        if (!area.hasArea() || (long) area.w() * area.h() > MAX_PIXELS) {
            throw Failure.invalid("an area of " + area.size() + " cannot be captured", "ask for a part of the screen");
        }
        return MultiMonitorCapture.ofPart(area, monitors.whole(deadline), part -> pixels(part, deadline));
    }

    @Override
    public Optional<ScreenDamage> damage() {
        return server.has(X11Extension.DAMAGE) ? Optional.of(damage) : Optional.empty();
    }

    /** False once the server has refused to share memory. */
    public boolean sharesMemory() {
        return buffers.usable();
    }

    private ScreenCapture pixels(Rect area, Deadline deadline) {
        return buffers.capture(area, deadline).orElseGet(() -> throughSocket(area, deadline));
    }

    private ScreenCapture throughSocket(Rect area, Deadline deadline) {
        Raster raster = Raster.blank(area.size());
        int rows = Math.max(1, STRIP_BYTES / raster.stride());
        for (int top = 0; top < area.h(); top += rows) {
            var strip = new Rect(area.x(), area.y() + top, area.w(), Math.min(rows, area.h() - top));
            X11Packet reply = server.connection().answerOrError(X11Protocol.getImage(server.root(), strip), deadline);
            if (reply.isError()) {
                throw new Failure(
                        Code.STALE_SCREENSHOT, "the screen changed size during the capture", "take a new screenshot");
            }
            reply.copy(X11Packet.HEAD, raster.pixels(), top * raster.stride(), strip.h() * raster.stride());
        }
        return new ScreenCapture(raster, () -> {});
    }
}
