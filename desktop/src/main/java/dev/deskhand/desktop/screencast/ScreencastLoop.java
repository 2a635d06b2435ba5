package dev.deskhand.desktop.screencast;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.screenshot.CaptureTarget;
import dev.deskhand.desktop.screenshot.DesktopScreenshot;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.DesktopSession;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Captures whenever the screen has been drawn on, at most as often as the settings allow. */
record ScreencastLoop(
        DesktopSession session,
        ScreenCapturer capturer,
        Consumer<DesktopScreenshot> onShot,
        Consumer<Failure> onFailure) {
    private static final Duration CAPTURE_LIMIT = Duration.ofSeconds(10);
    private static final Duration RETRY = Duration.ofSeconds(1);

    /** A still screen is looked at this often all the same, for changed settings and monitors. */
    private static final Duration LONGEST_REST = Duration.ofSeconds(5);

    void runUntil(Cancellation stop) {
        long dueNanos = System.nanoTime();
        try {
            while (true) {
                try {
                    dueNanos = step(dueNanos, stop);
                } catch (Failure failure) {
                    onFailure.accept(failure);
                    rest(RETRY, stop);
                } catch (RuntimeException bug) {
                    LoggerFactory.getLogger(ScreencastLoop.class).error("The screencast failed unexpectedly", bug);
                    onFailure.accept(new Failure(Code.INTERNAL_ERROR, "the capture failed", "see Deskhand's log"));
                    rest(LONGEST_REST, stop);
                }
            }
        } catch (Failure _) {
            // Stopped.
        }
    }

    /** Takes the frame that was due at one time, and returns when the next was. */
    private long step(long lastDue, Cancellation stop) {
        ComputerSettings settings = session.settings();
        long interval = Duration.ofSeconds(1).toNanos() / settings.screencastFps();
        // Slightly late frames keep to the beat, so that lateness does not add up to a lower rate.
        long now = System.nanoTime();
        long dueNanos = (now - lastDue < interval / 2 ? lastDue : now) + interval;

        Deadline deadline = Deadline.after(CAPTURE_LIMIT, stop);
        // Asked for before the capture, so that no drawing can fall between the two.
        Optional<CompletableFuture<?>> drawn =
                session.desktop().screen().damage().map(damage -> damage.next(deadline));
        var options = new ScreenCapturer.EncodeOptions(
                Screencast.FORMAT, settings.maxScreenshotDimension(), settings.screenshotQuality());
        onShot.accept(capturer.take(session, new CaptureTarget.Main(), options, deadline));
        rest(Duration.ofNanos(dueNanos - System.nanoTime()), stop);
        if (drawn.isPresent()) {
            var _ = Deadline.after(LONGEST_REST, stop).completes(drawn.get());
        }
        return dueNanos;
    }

    private static void rest(Duration time, Cancellation stop) {
        Deadline.after(time, stop).idle(time);
    }
}
