package dev.deskhand.drivers.linux.wayland.portal;

import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.drivers.common.MultiMonitorCapture;
import dev.deskhand.drivers.linux.wayland.seat.WaylandOutputs;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.Raster;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The monitors that the user shares. Each is streamed from its first capture on. */
public final class PortalScreen implements Screen, AutoCloseable {
    private final PortalConsent consent;
    private final WaylandOutputs monitors;
    private final ChangeSignal drawn = new ChangeSignal();
    private final Map<PortalSession.SharedMonitor, PipeWireStream> streams = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable Raster> spare = new AtomicReference<>();
    private final AtomicReference<@Nullable PortalSession> source = new AtomicReference<>();

    public PortalScreen(PortalConsent consent, WaylandOutputs monitors) {
        this.consent = consent;
        this.monitors = monitors;
    }

    @Override
    public List<Display> displays(Deadline deadline) {
        consent.requireNotRefused();
        return monitors.displays(deadline);
    }

    @Override
    public ScreenCapture capture(Rect area, Deadline deadline) {
        PortalConsent.Sharing sharing = consent.require(deadline);
        List<Display> displays = monitors.displays(deadline);
        return MultiMonitorCapture.capture(area, displays, display -> {
            Raster picture = stream(sharing.portal(), sharing.of(display, displays), deadline)
                    .picture(spare.getAndSet(null), deadline);
            return new ScreenCapture(picture, () -> spare.set(picture));
        });
    }

    /** It tells of nothing before the first capture, so that waiting for a program to settle raises no dialog. */
    @Override
    public Optional<ScreenDamage> damage() {
        return Optional.of(_ -> drawn.next());
    }

    @Override
    public void close() {
        streams.keySet()
                .forEach(shared -> Optional.ofNullable(streams.remove(shared)).ifPresent(PipeWireStream::close));
    }

    private PipeWireStream stream(PortalSession portal, PortalSession.SharedMonitor shared, Deadline deadline) {
        if (!portal.equals(source.getAndSet(portal))) {
            close();
        }
        PipeWireStream known = streams.get(shared);
        if (known != null && !known.hasEnded()) {
            return known;
        } else if (known != null && streams.remove(shared, known)) {
            known.close();
        }
        var fresh = new PipeWireStream(portal.openPipeWire(deadline), shared.node(), drawn::raise);
        PipeWireStream first = streams.putIfAbsent(shared, fresh);
        if (first != null) {
            fresh.close();
        }
        return first == null ? fresh : first;
    }
}
