package dev.deskhand.desktop.screenshot;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ScreenLayout;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;
import java.util.Optional;

/** The screen area that a subject takes up, and the layout that this rests on. */
public record CaptureArea(CaptureTarget target, Rect area, ScreenLayout layout) {
    public static CaptureArea of(CaptureTarget subject, DesktopSession session, Deadline deadline) {
        Desktop desktop = session.desktop();
        List<Display> displays = desktop.screen().displays(deadline);
        var plain = new ScreenLayout(displays, null);
        return switch (subject) {
            case CaptureTarget.Main _ ->
                new CaptureArea(subject, session.mainDisplay(displays).bounds(), plain);
            case CaptureTarget.Monitor(int id) ->
                new CaptureArea(subject, Display.withId(displays, id).bounds(), plain);
            case CaptureTarget.Region(Rect area) -> {
                Rect whole = Display.union(desktop.screen().displays(deadline));
                if (!whole.intersection(area).equals(Optional.of(area))) {
                    throw Failure.invalid("the region " + area + " does not fit the screen", "keep it within " + whole);
                }
                yield new CaptureArea(subject, area, plain);
            }
            case CaptureTarget.OfWindow(long id) -> {
                Window window = desktop.windows().get(id, deadline);
                yield new CaptureArea(
                        subject,
                        visiblePart(window, Display.union(desktop.screen().displays(deadline))),
                        new ScreenLayout(displays, window.bounds()));
            }
        };
    }

    /** Frames a whole monitor among ones that may be out of date. Empty for other subjects, and if it is not among them. */
    static Optional<CaptureArea> ofMonitor(CaptureTarget subject, DesktopSession session, List<Display> displays) {
        if (displays.isEmpty()
                || !(subject instanceof CaptureTarget.Main || subject instanceof CaptureTarget.Monitor)) {
            return Optional.empty();
        }
        try {
            Display display = subject instanceof CaptureTarget.Monitor(int id)
                    ? Display.withId(displays, id)
                    : session.mainDisplay(displays);
            return Optional.of(new CaptureArea(subject, display.bounds(), new ScreenLayout(displays, null)));
        } catch (Failure _) {
            return Optional.empty();
        }
    }

    /** Whether part of the window lies off the screen, and so is not in the picture. */
    public boolean isClipped() {
        return layout.window() != null && !layout.window().equals(area);
    }

    private static Rect visiblePart(Window window, Rect screen) {
        if (!window.visible()) {
            throw new Failure(
                    Code.WINDOW_NOT_VISIBLE,
                    "window " + window.id() + (window.minimized() ? " is minimised" : " is on another workspace"),
                    "bring it up with computer_focus");
        }
        if (!window.bounds().hasArea()) {
            throw new Failure(
                    Code.NOT_SUPPORTED,
                    "this desktop does not tell where window " + window.id() + " is",
                    "capture its monitor instead");
        }
        return screen.intersection(window.bounds())
                .orElseThrow(() -> new Failure(
                        Code.WINDOW_NOT_VISIBLE,
                        "window " + window.id() + " lies off the screen",
                        "move it with computer_window"));
    }
}
