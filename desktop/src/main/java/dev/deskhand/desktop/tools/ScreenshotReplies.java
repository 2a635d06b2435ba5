package dev.deskhand.desktop.tools;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.NamedOutput;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.screenshot.CaptureArea;
import dev.deskhand.desktop.screenshot.CaptureTarget;
import dev.deskhand.desktop.screenshot.DesktopScreenshot;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.desktop.screenshot.ScreenshotIndex;
import dev.deskhand.desktop.screenshot.Viewport;
import dev.deskhand.desktop.screenshot.WindowCovers;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.EncodedPicture;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Saves a screenshot, gives it an id, and says all that a model or a program needs to act on it. */
record ScreenshotReplies(ScreenCapturer capturer, OutputFolders outputs) {
    /** Takes one as the session's settings have it, for adding to another reply. */
    Result besideReply(CaptureTarget target, DesktopSession session, Deadline deadline) {
        var options = ScreenCapturer.EncodeOptions.of(session.settings());
        return namingCovers(
                besideReply(capturer.take(session, target, options, deadline), session), target, session, deadline);
    }

    /** For adding to another reply, whose own metadata it leaves alone. */
    Result besideReply(DesktopScreenshot shot, DesktopSession session) {
        Result own = saved(shot, session, null);
        return new Result(own.text(), Map.of("screenshot", own.metadata()), own.images())
                .carrying(own.omissions())
                .with("screenshot_id", own.metadata().get("screenshot_id"));
    }

    /** Says which windows the picture of a window shows in its place. */
    static Result namingCovers(Result reply, CaptureTarget target, DesktopSession session, Deadline deadline) {
        return Optional.ofNullable(target.window())
                // The window may have closed since.
                .flatMap(id -> Failure.tolerating(
                        Set.of(Code.NO_SUCH_WINDOW),
                        () -> WindowCovers.of(id, session.desktop().windows(), deadline)))
                .filter(found -> !found.covers().isEmpty())
                .map(found -> reply.omitting(found.omission())
                        .with(
                                "covered_by",
                                found.covers().stream().map(Window::id).toList()))
                .orElse(reply);
    }

    /** With no {@code file} it goes to the output folder, and a failure to save costs only the file. */
    Result saved(DesktopScreenshot shot, DesktopSession session, @Nullable NamedOutput file) {
        EncodedPicture picture = shot.picture();
        Path workspace = session.caller().workspace();
        try {
            Path saved = file != null
                    ? file.save(outputs, picture.bytes())
                    : outputs.save(
                            workspace, "computer", picture.format().endings().getFirst(), picture.bytes());
            return reply(shot, session, workspace.relativize(saved).toString()).with("path", saved.toString());
        } catch (Failure unsaved) {
            if (file != null) {
                throw unsaved;
            }
            return reply(shot, session, "Not saved: " + unsaved.reason() + ".");
        }
    }

    /** {@code place} says where it was saved. */
    static Result reply(DesktopScreenshot shot, DesktopSession session, String place) {
        EncodedPicture picture = shot.picture();
        Viewport view = shot.viewport();
        CaptureArea captured = shot.captured();
        String id = ScreenshotIndex.of(session).add(shot);
        var offScreen = Omission.unread("part of the window is off the screen and not shown", "");
        return Result.of(picture.label() + " " + place + "\n" + geometry(shot))
                .omitting(captured.isClipped() ? List.of(offScreen) : List.of())
                .plusLine("Screenshot ID: " + id + ".")
                .with(picture.toImage())
                .withValue(shot)
                .with("screenshot_id", id)
                .with("width", view.image().width())
                .with("height", view.image().height())
                .with("bytes", picture.bytes().length)
                .with("blank", shot.blank())
                .with("coordinate_space", "screen")
                .with("screen_bounds", view.screen())
                .with("origin", view.screen().origin())
                .with("pixel_scale_x", view.scaleX())
                .with("pixel_scale_y", view.scaleY())
                .withOptional("pixel_scale", Math.abs(view.scaleX() - view.scaleY()) < 1e-9 ? view.scaleX() : null)
                .with("displays", captured.layout().displays())
                .withOptional("window_id", captured.target().window())
                .with("target", facts(captured.target()));
    }

    private static String geometry(DesktopScreenshot shot) {
        Viewport view = shot.viewport();
        String mapping = view.isIdentity()
                ? view.image() + "; image pixels are screen coordinates."
                : view.image() + " image of screen " + view.screen() + ": screen = ("
                        + view.screen().x() + " + x/"
                        + brief(view.scaleX()) + ", " + view.screen().y() + " + y/" + brief(view.scaleY())
                        + "), or pass screenshot_id with image pixels.";
        return mapping + (shot.blank() ? " The image is blank: one colour throughout." : "");
    }

    private static double brief(double scale) {
        return Math.round(scale * 1e4) / 1e4;
    }

    private static Map<String, Object> facts(CaptureTarget target) {
        return switch (target) {
            case CaptureTarget.Main _ -> Map.of("default", true);
            case CaptureTarget.Monitor(int display) -> Map.of("display", display);
            case CaptureTarget.Region(Rect area) -> Map.of("region", area);
            case CaptureTarget.OfWindow(long window) -> Map.of("window_id", window);
        };
    }
}
