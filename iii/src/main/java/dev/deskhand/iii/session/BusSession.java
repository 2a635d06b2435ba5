package dev.deskhand.iii.session;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.screencast.Screencast;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.desktop.screenshot.Viewport;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.ImageFormat;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One session, with what the bus adds to it. The limits of its pictures and commands are those of its start. */
public final class BusSession {
    public static final String NO_PIXELS = "this Wayland login lends neither its screen nor its pointer and keys";

    private final DesktopSession session;
    private final long createdMs;
    private final ComputerSettings settings;
    private final LiveRefs refs;
    private final Screencast screencast;
    private final Semaphore reading = new Semaphore(1);
    private final Semaphore running = new Semaphore(1);
    private final AtomicInteger users = new AtomicInteger();
    private final Cancellation stopping = new Cancellation();
    private Cancellation.@Nullable Registration casting;

    BusSession(DesktopSession session, long createdMs, LiveRefs refs, Screencast screencast) {
        this.session = session;
        this.createdMs = createdMs;
        this.refs = refs;
        this.screencast = screencast;
        settings = session.settings();
    }

    public DesktopSession session() {
        return session;
    }

    public LiveRefs refs() {
        return refs;
    }

    public Screencast screencast() {
        return screencast;
    }

    /** Cancelled as soon as a stop is asked for, which otherwise lets calls that are under way finish. */
    public Cancellation stopping() {
        return stopping;
    }

    public long createdMs() {
        return createdMs;
    }

    public Duration commandLimit() {
        return Duration.ofMillis(settings.commandTimeoutMs());
    }

    /** Only the real desktop is scaled down. */
    public ScreenCapturer.EncodeOptions film() {
        return new ScreenCapturer.EncodeOptions(
                ImageFormat.JPEG,
                session.isNative() ? settings.maxScreenshotDimension() : 0,
                settings.screenshotQuality());
    }

    /** The size of a screenshot at the start, whose pixels are the coordinates of {@code act}. */
    public Size screen() {
        return pictured(session.screen());
    }

    public boolean hasPixels() {
        return session.screen().width() > 0;
    }

    /** Its monitor as it is now, and the screenshot that would be taken of it. */
    public Viewport viewport(Deadline deadline) {
        Rect area = session.mainDisplay(session.desktop().screen().displays(deadline))
                .bounds();
        return new Viewport(area, pictured(area.size()));
    }

    /** The fields that every description of a session starts with. */
    public Map<String, Object> facts() {
        Map<String, Object> facts = session.facts();
        facts.keySet().retainAll(Set.of("session_id", "endpoint", "os"));
        facts.put("screen", screen());
        return facts;
    }

    /** The way to its elements, which only the real desktop has on the bus. */
    public ElementReader inspector() {
        if (!session.isNative()) {
            throw new Failure(
                    Code.UNSUPPORTED_SESSION,
                    "only a native session has a tree and refs",
                    "act by coordinates read off a screenshot");
        }
        return ElementReader.of(session);
    }

    /** Runs one call to the accessibility layer. One that is cut short leaves no ref alive. */
    public <T> T alone(Supplier<T> work) {
        return exclusively(reading, "another accessibility call", () -> {
            try {
                return work.get();
            } catch (Failure failure) {
                if (Set.of(Code.TIMEOUT, Code.CANCELLED, Code.EFFECT_UNKNOWN).contains(failure.code())) {
                    refs.drop();
                }
                throw failure;
            }
        });
    }

    public <T> T asOnlyRun(Supplier<T> work) {
        return exclusively(running, "another run", work);
    }

    public synchronized void cast(boolean on) {
        if (on && !hasPixels()) {
            throw new Failure(Code.UNSUPPORTED_SESSION, NO_PIXELS, "read and act by ref");
        } else if (on && casting == null) {
            casting = screencast.start();
        } else if (!on && casting != null) {
            casting.close();
            casting = null;
        }
    }

    Cancellation.Registration occupy() {
        users.incrementAndGet();
        return users::decrementAndGet;
    }

    boolean isIdle() {
        long limit = session.settings().idleStopMs();
        return limit > 0
                && users.get() == 0
                && !screencast.active()
                && session.lastUsed().plusMillis(limit).isBefore(Instant.now());
    }

    private Size pictured(Size monitor) {
        return film().longEdge() == 0 ? monitor : monitor.fitting(film().longEdge());
    }

    private <T> T exclusively(Semaphore permit, String holder, Supplier<T> work) {
        if (!permit.tryAcquire()) {
            throw new Failure(
                    Code.RATE_LIMITED, holder + " holds session " + session.id(), "try again when it has answered");
        }
        try {
            return work.get();
        } finally {
            permit.release();
        }
    }
}
