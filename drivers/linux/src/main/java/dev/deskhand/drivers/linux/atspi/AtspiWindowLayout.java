package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The windows and monitors as the window system has them, which is what toolkits' coordinates are checked against.
 *
 * @param screen the area around all monitors; null on a desktop that has no coordinates
 * @param windowRelative whether every toolkit measures from its window's corner
 * @param popUps lowest first, and asked for only when one matters
 */
record AtspiWindowLayout(
        List<Window> windows, @Nullable Rect screen, boolean windowRelative, Supplier<List<AtspiPopUp>> popUps) {
    /** The most that a pop-up's window is larger than its content, for a shadow and an arrow. */
    private static final int POP_UP_MARGIN = 96;

    private static final int OTHER_TITLE = 200;
    private static final int OTHER_FOCUS = 1;
    private static final int TOLERANCE = 450;

    /**
     * Where one of a program's windows is.
     *
     * @param window null for a pop-up, or if it cannot be told
     * @param transform null if its elements' places on screen are unknown
     * @param popUps where the popovers that may still lie inside it can be, lowest first
     */
    record Placement(
            @Nullable Window window, @Nullable AtspiCoordinateTransform transform, Supplier<List<Rect>> popUps) {
        /** The placement of a child and of all inside it. It differs for a popover, which is found among the pop-ups by its size. */
        Placement of(AtspiNode child, AtspiNode parent) {
            Rect claimed = child.extents;
            if (!child.popover || !child.shown || claimed == null || transform == null) {
                return this;
            }
            Rect scaled = transform.apply(claimed);
            List<Rect> open = popUps.get();
            Rect real = open.stream()
                    .filter(one ->
                            slack(one, scaled) >= 0 && slack(one, scaled) <= 2 * POP_UP_MARGIN * transform.scale())
                    .min(Comparator.comparingInt(one -> slack(one, scaled)))
                    .orElse(null);
            if (real == null) {
                return new Placement(window, null, List::of);
            }
            Point offset = scaled.origin()
                    .minus(transform
                            .apply(parent.extents == null ? claimed : parent.extents)
                            .origin());
            int x = inside(offset.x(), real.w() - scaled.w());
            int y = inside(offset.y(), real.h() - scaled.h());
            var moved = new AtspiCoordinateTransform(
                    transform.scale(),
                    transform.dx() + real.x() + x - scaled.x(),
                    transform.dy() + real.y() + y - scaled.y());
            return new Placement(window, moved, () -> open.subList(open.indexOf(real) + 1, open.size()));
        }

        /** Negative if the content does not fit. */
        private static int slack(Rect real, Rect content) {
            return real.w() < content.w() || real.h() < content.h()
                    ? -1
                    : real.w() - content.w() + real.h() - content.h();
        }

        /** An offset that would put the content outside its window is not one from that window's corner. */
        private static int inside(int offset, int room) {
            return offset >= 0 && offset <= room ? offset : room / 2;
        }
    }

    private record Fit(Window window, AtspiCoordinateTransform transform, int cost) {}

    static AtspiWindowLayout of(
            Desktop desktop, boolean windowRelative, Supplier<List<AtspiPopUp>> popUps, Deadline deadline) {
        try {
            Rect screen = Display.union(desktop.screen().displays(deadline));
            return new AtspiWindowLayout(desktop.windows().list(deadline).windows(), screen, windowRelative, popUps);
        } catch (Failure failure) {
            if (failure.code() == Code.NOT_SUPPORTED || failure.code() == Code.UNSUPPORTED_SESSION) {
                return new AtspiWindowLayout(List.of(), null, windowRelative, popUps);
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
        Supplier<List<Rect>> own = () -> popUps.get().stream()
                .filter(popUp -> popUp.pid() == program.pid || popUp.pid() == 0)
                .map(AtspiPopUp::bounds)
                .toList();
        // Between two windows that look alike, a guess could send a click to the wrong one.
        if (fits.isEmpty() || (fits.size() > 1 && fits.get(1).cost == fits.getFirst().cost)) {
            return new Placement(null, relative || screen == null ? null : program.transform, own);
        }
        if (!fits.getFirst().window.bounds().hasArea()) {
            return new Placement(fits.getFirst().window, null, own);
        }
        program.transform = fits.getFirst().transform;
        return new Placement(fits.getFirst().window, fits.getFirst().transform, own);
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
