package dev.deskhand.desktop.screenshot;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Layout;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.session.Session;
import dev.deskhand.ui.geometry.Rect;
import java.util.List;
import java.util.Optional;

/** The screen area that a subject takes up, and the layout that this rests on. */
public record Framing(Subject subject, Rect area, Layout layout) {
    public static Framing of(Subject subject, Session session, Deadline deadline) {
        Desktop desktop = session.desktop();
        List<Display> displays = desktop.screen().displays(deadline);
        var plain = new Layout(displays, null);
        return switch (subject) {
            case Subject.Main _ ->
                new Framing(subject, session.mainDisplay(displays).bounds(), plain);
            case Subject.Monitor(int id) ->
                new Framing(subject, Display.withId(displays, id).bounds(), plain);
            case Subject.Region(Rect area) -> {
                Rect whole = desktop.screen().bounds(deadline);
                if (!whole.intersection(area).equals(Optional.of(area))) {
                    throw Failure.invalid("the region " + area + " does not fit the screen", "keep it within " + whole);
                }
                yield new Framing(subject, area, plain);
            }
            case Subject.OfWindow(long id) -> {
                Window window = desktop.windows().get(id, deadline);
                yield new Framing(
                        subject,
                        visiblePart(window, desktop.screen().bounds(deadline)),
                        new Layout(displays, window.bounds()));
            }
        };
    }

    /** Frames a whole monitor among ones that may be out of date. Empty for other subjects, and if it is not among them. */
    static Optional<Framing> ofMonitor(Subject subject, Session session, List<Display> displays) {
        if (displays.isEmpty() || !(subject instanceof Subject.Main || subject instanceof Subject.Monitor)) {
            return Optional.empty();
        }
        try {
            Display display = subject instanceof Subject.Monitor(int id)
                    ? Display.withId(displays, id)
                    : session.mainDisplay(displays);
            return Optional.of(new Framing(subject, display.bounds(), new Layout(displays, null)));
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
