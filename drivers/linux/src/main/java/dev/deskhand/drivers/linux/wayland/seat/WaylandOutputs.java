package dev.deskhand.drivers.linux.wayland.seat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.drivers.linux.wayland.wire.WaylandConnection;
import dev.deskhand.drivers.linux.wayland.wire.WaylandEvent;
import dev.deskhand.drivers.linux.wayland.wire.WaylandProxy;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The compositor's outputs, in its logical coordinates. */
public final class WaylandOutputs {
    private static final String XDG_OUTPUTS = "zxdg_output_manager_v1";

    /**
     * One output.
     *
     * @param transform as {@code wl_output} numbers them: quarter turns, plus 4 if flipped
     */
    public record Monitor(Display display, WaylandProxy output, int transform) {}

    /** Filled in on the connection's thread. */
    private final class Output {
        final WaylandProxy proxy;
        volatile Point origin = new Point(0, 0);
        volatile Size logical = new Size(0, 0);
        volatile Size mode = new Size(0, 0);
        volatile int transform;
        volatile String name = "";

        Output(WaylandConnection.Global global) {
            proxy = compositor.bind(global, 2, this::onOutput);
            logicalOutputs.get().create(1, this::onLogical, WaylandProxy.Fresh.ID, proxy);
        }

        void onOutput(WaylandEvent event) {
            if (event.opcode() == 0) {
                for (int skipped = 0; skipped < 5; skipped++) {
                    event.number();
                }
                event.text();
                event.text();
                transform = event.number();
            } else if (event.opcode() == 1 && (event.number() & 1) != 0) {
                mode = new Size(event.number(), event.number());
            }
        }

        void onLogical(WaylandEvent event) {
            switch (event.opcode()) {
                case 0 -> origin = new Point(event.number(), event.number());
                case 1 -> logical = new Size(event.number(), event.number());
                case 3 -> name = event.text();
                default -> {}
            }
        }
    }

    private final WaylandConnection compositor;
    private final Lazy<WaylandProxy> logicalOutputs;
    private final Map<WaylandConnection.Global, Output> bound = new ConcurrentHashMap<>();

    public WaylandOutputs(WaylandConnection compositor) {
        this.compositor = compositor;
        logicalOutputs = new Lazy<>(() -> compositor.bind(XDG_OUTPUTS, 3));
    }

    public List<Display> displays(Deadline deadline) {
        return all(deadline).stream().map(Monitor::display).toList();
    }

    /** At least one. Wayland has no primary monitor, so the one at the origin counts as that. */
    public List<Monitor> all(Deadline deadline) {
        List<WaylandConnection.Global> offered;
        List<Output> outputs;
        do {
            offered = compositor.globals("wl_output");
            outputs = offered.stream()
                    .map(global -> bound.computeIfAbsent(global, Output::new))
                    .toList();
            compositor.sync(deadline);
        } while (!offered.equals(compositor.globals("wl_output")));
        outputs = outputs.stream()
                .filter(output -> Rect.of(output.logical).hasArea())
                .toList();
        if (outputs.isEmpty()) {
            throw new Failure(Code.NO_DISPLAY, "the Wayland compositor has no monitor switched on", "switch one on");
        }
        Output primary = outputs.stream()
                .filter(output -> output.origin.equals(new Point(0, 0)))
                .findFirst()
                .orElse(outputs.getFirst());
        var monitors = new ArrayList<Monitor>();
        for (Output output : outputs) {
            Rect area = Rect.at(output.origin, output.logical);
            int pixels = output.transform % 2 == 0 ? output.mode.width() : output.mode.height();
            double scale = Math.round(1e5 * pixels / area.w()) / 1e5;
            Display display = Display.of(monitors.size(), area, scale, output.equals(primary), output.name);
            monitors.add(new Monitor(display, output.proxy, output.transform));
        }
        return monitors;
    }
}
