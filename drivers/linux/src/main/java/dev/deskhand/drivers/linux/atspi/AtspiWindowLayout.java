package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.ui.geometry.Rect;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The windows and monitors as the window system has them, which is what toolkits' coordinates are checked against.
 *
 * @param screen the area around all monitors; null on a desktop that has no coordinates
 * @param windowRelative whether every toolkit measures from its window's corner
 */
record AtspiWindowLayout(List<Window> windows, @Nullable Rect screen, boolean windowRelative) {
    private static final int OTHER_TITLE = 200;
    private static final int OTHER_FOCUS = 1;
    private static final int TOLERANCE = 450;

    /**
     * Where one of a program's windows is.
     *
     * @param window null for a pop-up, or if it cannot be told
     * @param transform null if its elements' places on screen are unknown
     */
    record Placement(@Nullable Window window, @Nullable AtspiCoordinateTransform transform) {}

    private record Fit(Window window, AtspiCoordinateTransform transform, int cost) {}

    static AtspiWindowLayout of(Desktop desktop, boolean windowRelative, Deadline deadline) {
        try {
            Rect screen = Display.union(desktop.screen().displays(deadline));
            return new AtspiWindowLayout(desktop.windows().list(deadline).windows(), screen, windowRelative);
        } catch (Failure failure) {
            if (failure.code() == Code.NOT_SUPPORTED || failure.code() == Code.UNSUPPORTED_SESSION) {
                return new AtspiWindowLayout(List.of(), null, windowRelative);
            }
            throw failure;
        }
    }

    Optional<Window> window(long id) {
        return windows.stream().filter(window -> window.id() == id).findFirst();
    }

    Placement place(AtspiNode top, AtspiApplication program) {
        boolean relative = windowRelative || program.toolkit() == AtspiToolkit.GTK4;
        List<Fit> fits = fits(top, program);
        // Between two windows that look alike, a guess could send a click to the wrong one.
        if (fits.isEmpty() || (fits.size() > 1 && fits.get(1).cost == fits.getFirst().cost)) {
            return new Placement(null, relative || screen == null ? null : program.transform);
        }
        if (!fits.getFirst().window.bounds().hasArea()) {
            return new Placement(fits.getFirst().window, null);
        }
        program.transform = fits.getFirst().transform;
        return new Placement(fits.getFirst().window, fits.getFirst().transform);
    }

    private List<Fit> fits(AtspiNode top, AtspiApplication program) {
        List<Window> own =
                windows.stream().filter(window -> window.pid() == program.pid).toList();
        // A program in a container of its own reaches the bus through a proxy, whose process id is not its own.
        Stream<Window> candidates =
                own.isEmpty() ? windows.stream().filter(window -> window.title().equals(top.name)) : own.stream();
        Rect claimed = top.extents;
        if (claimed == null
                || !claimed.hasArea()
                || windows.stream().noneMatch(window -> window.bounds().hasArea())) {
            return candidates
                    .filter(window -> window.title().equals(top.name))
                    .map(window -> new Fit(window, program.transform, 0))
                    .toList();
        }
        return candidates
                .map(window -> {
                    AtspiCoordinateTransform transform = windowRelative
                            ? AtspiCoordinateTransform.shifting(claimed, window.bounds())
                            : AtspiCoordinateTransform.fitting(program.toolkit(), claimed, window.bounds());
                    int cost = 2 * (int) (transform.misfit(claimed, window.bounds()) / transform.scale())
                            + (window.title().equals(top.name) ? 0 : OTHER_TITLE)
                            + (window.focused() == top.has(AtspiState.ACTIVE) ? 0 : OTHER_FOCUS);
                    return new Fit(window, transform, cost);
                })
                .filter(fit -> fit.cost <= TOLERANCE
                        || (fit.window.title().equals(top.name) && program.toolkit() != AtspiToolkit.GTK4))
                .sorted(Comparator.comparingInt(Fit::cost))
                .toList();
    }
}
