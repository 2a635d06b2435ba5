package dev.deskhand.desktop.wait;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.ScreenCapture;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.Raster;
import java.time.Duration;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Waits until a program neither works nor draws. */
public record IdleWait(Desktop desktop, Deadline patience, Deadline deadline) {
    /** Longer than the timers with which programs refresh their status lines. */
    private static final Duration STILL = Duration.ofMillis(400);

    private static final Duration LOOK_AGAIN = Duration.ofMillis(50);

    /** A change no wider than this is taken for a blinking caret. */
    private static final int CARET_PIXELS = 3;

    /** {@code id} is null for the window with the focus. */
    public Result await(@Nullable Long id) {
        Deadline still = Deadline.after(STILL);
        long[] before = new long[0];
        while (true) {
            boolean due = still.expired();
            ProgramStatus status = Failure.tolerating(
                            Set.of(Code.NOT_SUPPORTED),
                            () -> desktop.windows()
                                    .awaitProgram(id, patience.remaining(), patience.remaining(), deadline))
                    .orElse(ProgramStatus.UNKNOWN);
            if (status.unresponsive().isPresent()) {
                throw ProgramStatus.notResponding(
                        status.unresponsive().get(),
                        " after " + patience.limit().toMillis() + " ms");
            }
            long[] now = columnsOf(status.window());
            boolean drew = differs(before, now);
            before = now;
            if (drew || status.state() == ProgramStatus.State.WORKING) {
                still = Deadline.after(STILL);
            } else if (due) {
                return Result.of(
                        status.state() == ProgramStatus.State.UNKNOWN
                                ? "Nothing is being drawn; this desktop cannot tell whether a program works."
                                : status.window() == null
                                        ? "Nothing is being drawn, and no window is there to ask."
                                        : status.window().owner() + " is idle.");
            }
            if (patience.expired()) {
                throw WaitTimeouts.after(
                        patience,
                        status.state() == ProgramStatus.State.WORKING
                                ? "the program is still working"
                                : "the window is still changing");
            }
            patience.idle(LOOK_AGAIN);
        }
    }

    /** A digest of each column of the window's pixels, or of the screen's. */
    private long[] columnsOf(@Nullable Window window) {
        Rect screen = Display.union(desktop.screen().displays(deadline));
        Rect area = window == null || !window.bounds().hasArea()
                ? screen
                : screen.intersection(window.bounds()).orElse(screen);
        try (ScreenCapture capture = desktop.screen().capture(area, deadline)) {
            Raster pixels = capture.raster();
            long[] columns = new long[pixels.size().width()];
            for (int y = 0; y < pixels.size().height(); y++) {
                for (int x = 0; x < columns.length; x++) {
                    columns[x] = 31 * columns[x] + pixels.rgb(x, y);
                }
            }
            return columns;
        }
    }

    private static boolean differs(long[] before, long[] now) {
        return before.length != now.length
                || IntStream.range(0, now.length)
                                .filter(x -> before[x] != now[x])
                                .count()
                        > CARET_PIXELS;
    }
}
