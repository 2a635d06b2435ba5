package dev.deskhand.desktop.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.storage.NamedOutput;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.DesktopTraits;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.screenshot.CaptureArea;
import dev.deskhand.desktop.screenshot.CaptureTarget;
import dev.deskhand.desktop.screenshot.DesktopScreenshot;
import dev.deskhand.desktop.screenshot.EncodingChoice;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.ImageFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Screenshots and the list of monitors. */
record ScreenTools(DesktopCalls calls, ScreenshotReplies replies) {
    record Area(
            @Arg double x,
            @Arg double y,
            @Arg(min = 1) double w,
            @Arg(min = 1) double h) {
        Rect rounded() {
            return new Rect(round(x), round(y), round(w), round(h));
        }

        private static int round(double value) {
            return Math.clamp(Math.round(value), Integer.MIN_VALUE, Integer.MAX_VALUE);
        }
    }

    record Screenshot(
            @Arg(min = 1) @Nullable Long windowId,
            @Arg("Screen area") @Nullable Area region,

            @Arg(value = "Enlarge so many times, for small text", min = 1, max = 8) @Nullable
            Double zoom,

            @Arg(min = 0) @Nullable Integer display,
            @Arg("default png") @Nullable ImageFormat format,

            @Arg(value = "Long edge; 0 is unscaled", min = 0) @Nullable
            Integer maxDimension,

            @Arg(value = "Save here, relative to the workspace", min = 0, max = 1000) @Nullable
            String path,

            @Arg(value = "Replace a file of the user's at path", orElse = "false")
            boolean overwrite,

            @Inline SessionArguments common) {

        Screenshot {
            if (Stream.of(windowId, region, display).filter(Objects::nonNull).count() > 1) {
                throw Failure.invalid("window_id, region and display each choose what to capture", "give at most one");
            }
        }

        CaptureTarget target() {
            if (windowId != null) {
                return new CaptureTarget.OfWindow(windowId);
            } else if (region != null) {
                return new CaptureTarget.Region(region.rounded());
            }
            return display != null ? new CaptureTarget.Monitor(display) : new CaptureTarget.Main();
        }

        ScreenCapturer.EncodeOptions encoding(ComputerSettings settings, @Nullable Integer quality) {
            return new ScreenCapturer.EncodeOptions(
                    format == null && path != null ? ImageFormat.ofFile(path) : format,
                    maxDimension != null ? maxDimension : settings.maxScreenshotDimension(),
                    quality != null ? quality : settings.screenshotQuality());
        }
    }

    List<Tool<?>> tools() {
        return List.of(
                DesktopTraits.READ.tool(
                        "computer_screenshot",
                        Tool.Effect.READS,
                        "Capture the main monitor, or one window, region or display.",
                        Screenshot.class,
                        this::screenshot),
                DesktopTraits.READ.tool(
                        "computer_displays",
                        Tool.Effect.READS,
                        "List the monitors with their ids and bounds.",
                        SessionArguments.class,
                        this::displays));
    }

    private Result screenshot(Screenshot wanted, Call call) {
        DesktopClientOptions client = DesktopClientOptions.of(call);
        ScreenCapturer.EncodeOptions options =
                wanted.encoding(call.settings(ComputerSettings.SECTION), client.jpegQuality());
        Path workspace = call.caller().workspace();
        NamedOutput file = wanted.path() == null
                ? null
                : NamedOutput.at(
                        workspace,
                        wanted.path(),
                        requireNonNull(options.format()).endings(),
                        wanted.overwrite());
        return calls.read(wanted.common(), call, (session, deadline) -> {
            Runnable validate = () -> CaptureArea.of(wanted.target(), session, deadline);
            return new PlannedCall("take a screenshot", validate, () -> {
                StepPacing.of(session).awaitDrawing(deadline);
                EncodingChoice choice = wanted.maxDimension() == null ? EncodingChoice.forModel(options) : options;
                DesktopScreenshot shot = wanted.zoom() == null
                        ? replies.capturer().take(session, wanted.target(), choice, deadline)
                        : replies.capturer().enlarged(session, wanted.target(), wanted.zoom(), choice, deadline);
                Result reply = file != null || client.savesScreenshots()
                        ? replies.saved(shot, session, file)
                        : ScreenshotReplies.reply(shot, session, "Not saved.");
                return ScreenshotReplies.namingCovers(reply, wanted.target(), session, deadline)
                        .omitting(shortOfZoom(wanted.zoom(), shot));
            });
        });
    }

    private static Optional<Omission> shortOfZoom(@Nullable Double zoom, DesktopScreenshot shot) {
        return Optional.ofNullable(zoom)
                .filter(wanted -> shot.viewport().scaleX() < wanted * 0.99)
                .map(_ -> Omission.leftOut(
                        "some of the zoom, which would make the image too large",
                        "give a smaller region, or raise max_dimension"));
    }

    private Result displays(SessionArguments common, Call call) {
        return calls.read(common, call, "list the monitors", (session, deadline) -> {
            List<Display> displays = session.desktop().screen().displays(deadline);
            return Result.of(Json.write(displays)).with("displays", displays).with("count", displays.size());
        });
    }
}
