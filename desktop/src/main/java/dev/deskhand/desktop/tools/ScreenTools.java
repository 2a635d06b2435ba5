package dev.deskhand.desktop.tools;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.screenshot.Camera;
import dev.deskhand.desktop.screenshot.Framing;
import dev.deskhand.desktop.screenshot.Subject;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.ImageFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Screenshots and the list of monitors. */
final class ScreenTools {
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
            @Arg("Screen area; use it to zoom") @Nullable Area region,
            @Arg(min = 0) @Nullable Integer display,
            @Arg("default png") @Nullable ImageFormat format,

            @Arg(value = "Long edge; 0 is unscaled", min = 0) @Nullable
            Integer maxDimension,

            @Arg(value = "Save here, relative to the workspace", min = 0, max = 1000) @Nullable
            String path,

            @Inline Common common) {

        Screenshot {
            if (Stream.of(windowId, region, display).filter(Objects::nonNull).count() > 1) {
                throw Failure.invalid("window_id, region and display each choose what to capture", "give at most one");
            }
        }

        Subject subject() {
            if (windowId != null) {
                return new Subject.OfWindow(windowId);
            } else if (region != null) {
                return new Subject.Region(region.rounded());
            }
            return display != null ? new Subject.Monitor(display) : new Subject.Main();
        }

        Camera.Film film(ComputerSettings settings) {
            return new Camera.Film(
                    format == null && path != null ? ImageFormat.ofFile(path) : format,
                    maxDimension != null ? maxDimension : settings.maxScreenshotDimension(),
                    settings.screenshotQuality());
        }
    }

    record Displays(@Inline Common common) {}

    private final Desk desk;
    private final Camera camera;
    private final ShotReplies replies;

    ScreenTools(Desk desk, Camera camera, ShotReplies replies) {
        this.desk = desk;
        this.camera = camera;
        this.replies = replies;
    }

    List<Tool<?>> tools() {
        return List.of(
                Tool.of(
                                "computer_screenshot",
                                Tool.Effect.READS,
                                "Capture the main monitor, or one window, region or display.",
                                Screenshot.class,
                                this::screenshot)
                        .in(Desk.READING),
                Tool.of(
                                "computer_displays",
                                Tool.Effect.READS,
                                "List the monitors with their ids and bounds.",
                                Displays.class,
                                this::displays)
                        .in(Desk.READING));
    }

    private Result screenshot(Screenshot wanted, Call call) {
        Camera.Film film = wanted.film(call.settings(ComputerSettings.SECTION));
        Path file = wanted.path() == null
                ? null
                : WorkspacePath.forOutput(
                        call.caller().workspace(),
                        wanted.path(),
                        requireNonNull(film.format()).endings());
        return desk.read(
                wanted.common(),
                call,
                (session, deadline) -> new Plan(
                        "take a screenshot",
                        () -> Framing.of(wanted.subject(), session, deadline),
                        () -> replies.of(camera.take(session, wanted.subject(), film, deadline), session, file)));
    }

    private Result displays(Displays arguments, Call call) {
        return desk.read(
                arguments.common(),
                call,
                (session, deadline) -> Plan.of("list the monitors", () -> {
                    List<Display> displays = session.desktop().screen().displays(deadline);
                    return Result.of(Json.write(displays))
                            .with("displays", displays)
                            .with("count", displays.size());
                }));
    }
}
