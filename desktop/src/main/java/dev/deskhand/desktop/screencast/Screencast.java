package dev.deskhand.desktop.screencast;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.desktop.screenshot.DesktopScreenshot;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.imaging.ImageCodec;
import dev.deskhand.ui.imaging.ImageFormat;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One session's live picture. It runs while anyone has started it, and each frame is encoded once for all of them. */
public final class Screencast {
    static final ImageFormat FORMAT = ImageFormat.JPEG;

    private final DesktopSession session;
    private final ImageCodec imaging;
    private final List<Consumer<FrameChange>> listeners = new CopyOnWriteArrayList<>();
    private volatile @Nullable ScreencastFrame newest;
    private volatile @Nullable Failure trouble;
    private @Nullable Cancellation run;
    private int users;
    private long seq;

    private Screencast(DesktopSession session, ImageCodec imaging) {
        this.session = session;
        this.imaging = imaging;
    }

    public static Screencast of(DesktopSession session, ImageCodec imaging) {
        return session.attachment(Screencast.class, () -> new Screencast(session, imaging));
    }

    /** Keeps it running, and the session from being stopped as idle, until the registration is closed. */
    public Cancellation.Registration start() {
        Cancellation.Registration awake = session.keepAwake();
        var left = new Cancellation();
        join();
        var _ = left.onCancel(this::leave);
        var _ = left.onCancel(awake::close);
        Cancellation.Registration ending = left.follow(session.ending());
        return () -> {
            ending.close();
            left.cancel();
        };
    }

    /** Tells of each change, in order. The listener must not block: put a {@link LatestOnlyListener} before one that may. */
    public Cancellation.Registration subscribe(Consumer<FrameChange> listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    public Optional<ScreencastFrame> frame() {
        return Optional.ofNullable(newest);
    }

    public synchronized boolean active() {
        return run != null;
    }

    /** Why there is no frame although it runs. It keeps trying, since a display may come back. */
    public Optional<Failure> trouble() {
        return Optional.ofNullable(trouble);
    }

    /** The reply to a {@code frame} request, without the image if the watcher has it already or there is none. */
    public Map<String, Object> fetch(@Nullable Long sinceFrame) {
        ScreencastFrame frame = newest;
        var reply = new LinkedHashMap<String, Object>();
        if (frame != null && (sinceFrame == null || sinceFrame != frame.seq())) {
            reply.put(
                    "frame", Base64.getEncoder().encodeToString(frame.picture().bytes()));
        }
        reply.put("mime", FORMAT.mime());
        reply.put("width", frame == null ? 0 : frame.picture().size().width());
        reply.put("height", frame == null ? 0 : frame.picture().size().height());
        reply.put("frame_seq", frame == null ? 0 : frame.seq());
        reply.put("epoch", epoch());
        reply.put("timestamp", frame == null ? 0 : frame.timestamp());
        reply.put("active", active());
        return reply;
    }

    private synchronized void join() {
        if (users++ == 0) {
            var started = new Cancellation();
            run = started;
            var loop = new ScreencastLoop(
                    session,
                    new ScreenCapturer(imaging),
                    shot -> store(started, shot),
                    failure -> fail(started, failure));
            Thread.ofPlatform().daemon().name("screencast").start(() -> loop.runUntil(started));
        }
    }

    private synchronized void leave() {
        if (--users == 0 && run != null) {
            run.cancel();
            run = null;
            trouble = null;
            clear();
        }
    }

    /** Programs redraw what has not changed, and some desktops report no damage at all: neither makes a frame. */
    private synchronized void store(Cancellation from, DesktopScreenshot shot) {
        ScreencastFrame last = newest;
        if (!from.equals(run)
                || (last != null
                        && last.captured().equals(shot.captured())
                        && Arrays.equals(last.picture().bytes(), shot.picture().bytes()))) {
            return;
        }
        var frame = new ScreencastFrame(epoch(), ++seq, System.currentTimeMillis(), shot.captured(), shot.picture());
        newest = frame;
        trouble = null;
        announce(new FrameChange(session.id(), frame, false, frame.timestamp()));
    }

    private synchronized void fail(Cancellation from, Failure failure) {
        if (from.equals(run)) {
            trouble = failure;
            clear();
        }
    }

    private void clear() {
        ScreencastFrame dropped = newest;
        newest = null;
        if (dropped != null) {
            announce(new FrameChange(session.id(), dropped, true, System.currentTimeMillis()));
        }
    }

    private void announce(FrameChange change) {
        for (Consumer<FrameChange> listener : listeners) {
            try {
                listener.accept(change);
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(Screencast.class).warn("A watcher failed", e);
            }
        }
    }

    private long epoch() {
        return session.created().toEpochMilli();
    }
}
