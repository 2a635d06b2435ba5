package dev.deskhand.desktop.screenshot;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ScreenLayout;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;
import java.util.Optional;

/** The screen area that a target takes up, and the layout that this rests on. */
public record CaptureArea(CaptureTarget target, Rect area, ScreenLayout layout) {
    public static CaptureArea of(CaptureTarget target, DesktopSession session, Deadline deadline) {
        return among(session.desktop().screen().displays(deadline), target, session, deadline);
    }

    /** The same among monitors that may be out of date. */
    static CaptureArea among(List<Display> displays, CaptureTarget target, DesktopSession session, Deadline deadline) {
        var plain = new ScreenLayout(displays, null);
        return switch (target) {
            case CaptureTarget.Main _ ->
                new CaptureArea(target, session.mainDisplay(displays).bounds(), plain);
            case CaptureTarget.Monitor(int id) ->
                new CaptureArea(target, Display.withId(displays, id).bounds(), plain);
            case CaptureTarget.Region(Rect area) -> {
                Rect whole = Display.union(displays);
                if (!whole.intersection(area).equals(Optional.of(area))) {
                    throw Failure.invalid("the region " + area + " does not fit the screen", "keep it within " + whole);
                }
                yield new CaptureArea(target, area, plain);
            }
            case CaptureTarget.OfWindow(long id) -> {
                Window window = session.desktop().windows().get(id, deadline);
                Rect visible = visiblePart(window, Display.union(displays));
                yield new CaptureArea(target, visible, new ScreenLayout(displays, window.bounds()));
            }
        };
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
