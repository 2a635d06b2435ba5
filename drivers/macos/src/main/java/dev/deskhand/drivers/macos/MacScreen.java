package dev.deskhand.drivers.macos;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.drivers.common.MultiMonitorCapture;
import dev.deskhand.drivers.common.NativeThreads;
import dev.deskhand.drivers.macos.MacSystem.Monitor;
import dev.deskhand.ui.geometry.Rect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** The displays, numbered from 1 with the main one first. */
record MacScreen(MacSystem mac, NativeThreads threads) implements Screen {
    @Override
    public List<Display> displays(Deadline deadline) {
        return threads.call(deadline, "listing the displays", () -> displays(monitors()));
    }

    @Override
    public ScreenCapture capture(Rect area, Deadline deadline) {
        return threads.call(deadline, "capturing the screen", () -> {
            MacPermissions.requireCapture(mac);
            List<Monitor> monitors = monitors();
            return MultiMonitorCapture.capture(
                    area, displays(monitors), display -> mac.capture(monitors.get(display.id() - 1), deadline));
        });
    }

    @Override
    public Optional<ScreenDamage> damage() {
        return Optional.empty();
    }

    /** Of displays that mirror each other, one. */
    private List<Monitor> monitors() {
        var places = new HashSet<Rect>();
        List<Monitor> monitors = mac.monitors().stream()
                .sorted(Comparator.comparing(monitor -> !monitor.main()))
                .filter(monitor -> monitor.bounds().hasArea() && places.add(monitor.bounds()))
                .toList();
        if (monitors.isEmpty()) {
            throw new Failure(
                    Code.NO_DISPLAY,
                    "macOS reports no active display",
                    "wake the display, and start Deskhand in the user's own session");
        }
        return monitors;
    }

    private static List<Display> displays(List<Monitor> monitors) {
        var displays = new ArrayList<Display>();
        for (Monitor monitor : monitors) {
            Rect area = monitor.bounds();
            double scale = (double) monitor.pixels().width() / area.w();
            displays.add(Display.of(displays.size() + 1, area, scale, monitor.main(), "Display " + monitor.id()));
        }
        return displays;
    }
}
