package dev.deskhand.desktop.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers.Request;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.SandboxLifecycle;
import dev.deskhand.ui.geometry.Size;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** One caller's hold on one desktop. */
public final class DesktopSession {
    /** The id, and the endpoint, that name the real desktop outright. */
    public static final String NATIVE = "native";

    /** One call's use of a session, which keeps it from being stopped under the call. */
    public record Lease(DesktopSession session, CompletableFuture<Boolean> done) implements AutoCloseable {
        @Override
        public void close() {
            session.lastUsed = Instant.now();
            session.leases.remove(done);
            done.complete(true);
        }
    }

    private final String id;
    private final Caller caller;
    private final LiveConfig config;
    private final DesktopLease desktopLease;
    private final StartOptions options;
    private final Size screen;
    private final Instant created = Instant.now();
    private final Set<CompletableFuture<Boolean>> leases = ConcurrentHashMap.newKeySet();
    private final Set<Object> watchers = ConcurrentHashMap.newKeySet();
    private final Map<Class<?>, Object> attachments = new ConcurrentHashMap<>();
    private final Cancellation stopping = new Cancellation();
    private final Cancellation ending = new Cancellation();
    private volatile Instant lastUsed = created;
    private volatile boolean leased;

    DesktopSession(
            String id, SessionRequester requester, DesktopLease desktopLease, StartOptions options, Deadline deadline) {
        this.id = id;
        caller = requester.caller();
        config = requester.config();
        this.desktopLease = desktopLease;
        this.options = options;
        Supplier<Display> main = () -> mainDisplay(desktop().screen().displays(deadline));
        screen = Failure.tolerating(Set.of(Code.UNSUPPORTED_SESSION), main)
                .map(display -> display.bounds().size())
                .orElse(new Size(0, 0));
    }

    public String id() {
        return id;
    }

    public Caller caller() {
        return caller;
    }

    public Desktop desktop() {
        return desktopLease.desktop();
    }

    public InputQueue queue() {
        return desktopLease.queue();
    }

    public boolean isSandbox() {
        return origin().request() instanceof Request.Sandbox;
    }

    public boolean isNative() {
        return origin().request() instanceof Request.Native;
    }

    /** The settings as they are now. */
    public ComputerSettings settings() {
        return config.section(ComputerSettings.SECTION);
    }

    /** What callers and watchers are told: its id, endpoint, system, screen at the start, and exchange folder. */
    public Map<String, Object> facts() {
        Desktop.Description description = desktop().describe();
        var facts = new LinkedHashMap<String, Object>();
        facts.put("session_id", id);
        facts.put("endpoint", description.endpoint());
        facts.put("os", options.os() != null ? options.os() : description.platform());
        facts.put("screen", screen);
        if (origin().resumed()) {
            facts.put("restored", true);
        }
        if (description.exchange() != null) {
            facts.put("exchange", description.exchange().toString());
        }
        return facts;
    }

    /** The size of its main monitor at the start; 0x0 on a Wayland login where only elements work. */
    public Size screen() {
        return screen;
    }

    public Instant created() {
        return created;
    }

    public Instant lastUsed() {
        return lastUsed;
    }

    /** Cancelled as soon as its end begins, while calls that are under way may still finish. */
    public Cancellation stopping() {
        return stopping;
    }

    /** Cancelled when the session ends, with the failure that its unfinished calls report. */
    public Cancellation ending() {
        return ending;
    }

    /** The monitor that is captured when none is named. */
    public Display mainDisplay(List<Display> displays) {
        return options.monitor() == null ? Display.main(displays) : Display.withId(displays, options.monitor());
    }

    /** What some part of Deskhand keeps for as long as this session lives, made on first use. */
    public <T> T attachment(Class<T> type, Supplier<T> factory) {
        return type.cast(attachments.computeIfAbsent(type, _ -> factory.get()));
    }

    /** Spares the session from idle stop until the registration is closed. Unlike a lease, it delays no other stop. */
    public Cancellation.Registration keepAwake() {
        var watcher = new Object();
        watchers.add(watcher);
        return () -> {
            lastUsed = Instant.now();
            watchers.remove(watcher);
        };
    }

    DesktopOrigin origin() {
        return desktopLease.origin();
    }

    StartOptions options() {
        return options;
    }

    Optional<SandboxLifecycle.Handover> handover() {
        return desktop().sandbox().flatMap(SandboxLifecycle::handover);
    }

    /** Whether it was restored, and its caller has not used it since. */
    boolean isUnclaimed() {
        return origin().resumed() && !leased;
    }

    Lease lease() {
        leased = true;
        var done = new CompletableFuture<Boolean>();
        leases.add(done);
        return new Lease(this, done);
    }

    boolean idleFor(Duration time) {
        return leases.isEmpty() && watchers.isEmpty() && lastUsed.plus(time).isBefore(Instant.now());
    }

    /** Lets calls that are under way finish for as long as {@code patience} allows, then cancels them and lets go. */
    void end(Failure why, Duration patience) {
        stopping.cancel(why);
        var drained = CompletableFuture.allOf(leases.toArray(CompletableFuture<?>[]::new));
        var _ = Deadline.after(patience).completes(drained);
        ending.cancel(why);
        var _ = Deadline.after(Duration.ofSeconds(1)).completes(drained);
        desktopLease.release().run();
    }
}
