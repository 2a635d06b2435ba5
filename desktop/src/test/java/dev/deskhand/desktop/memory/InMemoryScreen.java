package dev.deskhand.desktop.memory;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.ScreenDamage;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.Raster;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** Black monitors, on which each visible window is a white area. */
public final class InMemoryScreen implements Screen {
    public volatile List<Display> displays = List.of(
            new Display(0, 0, 0, InMemoryDesktop.SIZE.width(), InMemoryDesktop.SIZE.height(), 1, true, "memory"));

    public final AtomicInteger listings = new AtomicInteger();

    private final InMemoryWindows windows;

    InMemoryScreen(InMemoryWindows windows) {
        this.windows = windows;
    }

    @Override
    public List<Display> displays(Deadline deadline) {
        listings.incrementAndGet();
        return displays;
    }

    @Override
    public ScreenCapture capture(Rect area, Deadline deadline) {
        Raster raster = Raster.blank(area.size());
        windows.list(deadline).windows().stream()
                .filter(Window::visible)
                .flatMap(window -> window.bounds().intersection(area).stream())
                .forEach(part -> {
                    for (int at = 0; at < part.w() * part.h(); at++) {
                        raster.set(part.x() - area.x() + at % part.w(), part.y() - area.y() + at / part.w(), 0xFFFFFF);
                    }
                });
        return new ScreenCapture(raster, () -> {});
    }

    @Override
    public Optional<ScreenDamage> damage() {
        return Optional.empty();
    }
}
