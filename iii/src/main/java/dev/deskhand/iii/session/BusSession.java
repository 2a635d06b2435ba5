package dev.deskhand.iii.session;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.screencast.Screencast;
import dev.deskhand.desktop.screenshot.Viewport;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.geometry.Size;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the bus attaches to a desktop session. The limits of its pictures and commands are those of its start. */
public final class BusSession {
    private final DesktopSession session;
    private final long createdMs;
    private final Screencast screencast;
    private final NativeGestures gestures;
    private final ComputerSettings settings;
    private final LiveRefs refs = new LiveRefs();
    private final Semaphore reading = new Semaphore(1);
    private final Semaphore running = new Semaphore(1);
    private Cancellation.@Nullable Registration casting;

    BusSession(DesktopSession session, long createdMs, Screencast screencast, NativeGestures gestures) {
        this.session = session;
        this.createdMs = createdMs;
        this.screencast = screencast;
        this.gestures = gestures;
        settings = session.settings();
    }

    public DesktopSession session() {
        return session;
    }

    public String id() {
        return session.id();
    }

    public NativeGestures gestures() {
        return gestures;
    }

    public LiveRefs refs() {
        return refs;
    }

    public Screencast screencast() {
        return screencast;
    }

    /** Earlier than the session's own time, if an earlier process started it. */
    public long createdMs() {
        return createdMs;
    }

    public ComputerSettings settings() {
        return settings;
    }

    /** Of its screenshots. Only the real desktop is scaled down; 0 is unscaled. */
    public int longEdge() {
        return session.isNative() ? settings.maxScreenshotDimension() : 0;
    }

    /** The size of a screenshot at the start, whose pixels are the coordinates of {@code act}. */
    public Size screen() {
        return scaled(session.screen());
    }

    /** Its monitor as it is now, and the screenshot that would be taken of it. */
    public Viewport viewport() {
        Deadline deadline = Deadline.after(Duration.ofMillis(settings.commandTimeoutMs()), session.ending());
        Rect area = session.mainDisplay(session.desktop().screen().displays(deadline))
                .bounds();
        return new Viewport(area, scaled(area.size()));
    }

    /** The fields that every description of a session starts with. */
    public Map<String, Object> facts() {
        Map<String, Object> facts = session.facts();
        facts.keySet().retainAll(Set.of("session_id", "endpoint", "os"));
        facts.put("screen", screen());
        return facts;
    }

    /** The way to its elements, which only the real desktop has on the bus. */
    public ElementReader elements() {
        if (!session.isNative()) {
            throw new Failure(
                    Code.UNSUPPORTED_SESSION,
                    "only a native session has a tree and refs",
                    "act by coordinates read off a screenshot");
        }
        return ElementReader.of(session);
    }

    /** The name by which the tools know the element of a live ref. */
    public String toolRef(String liveRef) {
        return elements().refs().of(refs.resolve(liveRef));
    }

    public <T> T asOnlyAccessibilityCall(Supplier<T> work) {
        return exclusively(reading, "another accessibility call", () -> asAccessibilityCall(work));
    }

    /** One that is cut short leaves no ref alive. */
    public <T> T asAccessibilityCall(Supplier<T> work) {
        try {
            return work.get();
        } catch (Failure failure) {
            if (Set.of(Code.TIMEOUT, Code.CANCELLED, Code.EFFECT_UNKNOWN).contains(failure.code())) {
                refs.drop();
            }
            throw failure;
        }
    }

    public <T> T asOnlyRun(Supplier<T> work) {
        return exclusively(running, "another run", work);
    }

    /** Starts are not counted: any stop ends the screencast for every viewer on the bus. */
    public synchronized void setScreencast(boolean on) {
        if (on && casting == null) {
            casting = screencast.start();
        } else if (!on && casting != null) {
            casting.close();
            casting = null;
        }
    }

    private Size scaled(Size monitor) {
        return longEdge() == 0 ? monitor : monitor.fitting(longEdge());
    }

    private <T> T exclusively(Semaphore permit, String holder, Supplier<T> work) {
        var _ = elements();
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
