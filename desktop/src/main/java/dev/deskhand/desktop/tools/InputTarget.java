package dev.deskhand.desktop.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.content.ScreenText;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.screenshot.ScreenshotIndex;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.geometry.Point;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arguments that say which window a pointer action is for, and whose pixels its coordinates are. */
record InputTarget(
        @Arg(value = "Coordinates are this image's pixels", min = 0, max = 100) @Nullable
        String screenshotId,

        @Arg(value = InputTarget.WINDOW, min = 1) @Nullable Long windowId) {

    static final String WINDOW = "Focus it first";

    private static final int FARTHEST = 1_000_000;

    /**
     * What a tool means to send.
     *
     * @param description completes "would …"
     * @param reply makes the result once the gesture has been sent
     */
    record Intent(Gesture gesture, String description, Function<Deadline, Result> reply) {
        Intent(Gesture gesture, String description, Result reply) {
            this(gesture, description, _ -> reply);
        }
    }

    /** Gives the place of a text, or else of a point. */
    interface Locator {
        TextTarget.Located locate(@Nullable String text, @Nullable Double x, @Nullable Double y);
    }

    interface Aim {
        Intent intent(DesktopSession session, Locator locator, Deadline deadline);
    }

    /** Sends what the tool means for the caller's session, when its turn comes. */
    Result send(DesktopCalls calls, ActionArguments acting, Call call, Function<DesktopSession, Intent> intent) {
        return calls.act(acting, call, (session, deadline) -> plan(session, deadline, intent.apply(session)));
    }

    /** The same for a tool whose places may be texts that must first be found. */
    Result send(DesktopCalls calls, ScreenText screenText, ActionArguments acting, Call call, Aim aim) {
        return calls.act(acting, call, (session, deadline) -> {
            var shown = new TextTarget(screenText, session, windowId, deadline);
            Locator locator = (text, x, y) -> text != null
                    ? shown.find(text, acting.common().limits().dryRun())
                    : new TextTarget.Located(toScreen(session, requireNonNull(x), requireNonNull(y)), "");
            return plan(session, deadline, aim.intent(session, locator, deadline));
        });
    }

    Point toScreen(DesktopSession session, double x, double y) {
        if (screenshotId != null) {
            return ScreenshotIndex.of(session).get(screenshotId).viewport().toScreen(x, y);
        }
        return new Point(
                Math.clamp(Math.round(x), -FARTHEST, FARTHEST), Math.clamp(Math.round(y), -FARTHEST, FARTHEST));
    }

    /** The gesture, aimed at the screenshot's window if it showed one. */
    private InputAction toAction(DesktopSession session, Gesture gesture) {
        if (screenshotId == null) {
            return new InputAction(gesture, windowId, null);
        }
        ScreenshotIndex.Entry shot = ScreenshotIndex.of(session).get(screenshotId);
        if (windowId != null && !windowId.equals(shot.window())) {
            throw Failure.invalid(
                    "that screenshot shows " + (shot.window() == null ? "a screen area" : "window " + shot.window())
                            + ", not window " + windowId,
                    "leave window_id out, or take a screenshot of that window");
        }
        return new InputAction(gesture, shot.window(), shot.layout());
    }

    private PlannedCall plan(DesktopSession session, Deadline deadline, Intent intent) {
        Gesture gesture = intent.gesture();
        InputAction action = toAction(session, gesture);
        Desktop desktop = session.desktop();
        return new PlannedCall(
                intent.description() + (action.window() == null ? "" : " in window " + action.window()),
                () -> {
                    if (action.window() != null) {
                        var _ = desktop.windows().get(action.window(), deadline);
                    }
                    action.check(desktop, deadline);
                    desktop.input().validate(gesture, deadline);
                },
                () -> {
                    desktop.perform(action, deadline);
                    Result result = intent.reply()
                            .apply(deadline)
                            .withOptional("window_id", action.window())
                            .withOptional("screenshot_id", screenshotId);
                    return screenshotId != null || gesture.points().isEmpty() ? result : remind(result, session);
                },
                () -> Optional.of(target(action, desktop, deadline)));
    }

    /** The window that the action will reach. */
    private static ElementScope target(InputAction action, Desktop desktop, Deadline deadline) {
        try {
            return Optional.ofNullable(action.window())
                    .or(() -> action.gesture().points().stream()
                            .findFirst()
                            .flatMap(point -> desktop.windows().at(point, deadline)))
                    .<ElementScope>map(ElementScope.InWindow::new)
                    .orElseGet(ElementScope.Foreground::new);
        } catch (Failure _) {
            return new ElementScope.Foreground();
        }
    }

    private static Result remind(Result result, DesktopSession session) {
        return ScreenshotIndex.of(session)
                .latestNeedingMapping()
                .map(id -> result.plusLine(
                        "These were screen coordinates; for the last image's pixels pass screenshot_id " + id + "."))
                .orElse(result);
    }
}
