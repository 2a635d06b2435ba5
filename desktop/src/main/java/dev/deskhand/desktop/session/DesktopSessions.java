package dev.deskhand.desktop.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.event.RuntimeEvent;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.tool.Call;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.DesktopDrivers.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Every caller's sessions. A call that names none goes to the one that its caller started last, and never falls through
 * to the real desktop once that caller, or its workspace, has turned to another.
 */
public final class DesktopSessions implements AutoCloseable {

    private final DesktopDrivers drivers;
    private final DesktopPool desktops;
    private final DesktopSessionOpener opener;
    private final EventPublisher events;
    private final IdleSessionReaper reaper = new IdleSessionReaper(this);
    private final List<Consumer<DesktopSession>> openListeners = new CopyOnWriteArrayList<>();
    private final AtomicLong numbers = new AtomicLong();
    private final Map<String, CallerSessions> byCaller = new ConcurrentHashMap<>();

    private volatile @Nullable SessionHandover handover;

    public DesktopSessions(DesktopDrivers drivers, EventPublisher events) {
        this.drivers = drivers;
        desktops = new DesktopPool(drivers);
        opener = new DesktopSessionOpener(desktops, this::opened);
        this.events = events;
    }

    public DesktopSession.Lease use(@Nullable String sessionId, Call call) {
        return use(sessionId, SessionRequester.of(call));
    }

    /** The session that a call names, or its default, started if the settings call for one. */
    public DesktopSession.Lease use(@Nullable String sessionId, SessionRequester requester) {
        CallerSessions owned = ownedBy(requester.caller());
        String id;
        CompletableFuture<DesktopSession> found;
        synchronized (owned) {
            String named = sessionId != null ? sessionId : defaultId(owned, requester);
            id = named.equals(DesktopSession.NATIVE) ? CallerSessions.nativeKey(requester.caller()) : named;
            if (named.equals(DesktopSession.NATIVE) && owned.find(id).isEmpty()) {
                StartOptions.requireRealDesktopAllowed(requester.caller());
                var origin = DesktopOrigin.fresh(new Request.Native());
                var _ = opener.begin(id, StartOptions.DEFAULTS, origin, requester, owned);
            }
            found = owned.find(id).orElseThrow(() -> owned.missing(id));
        }
        return lease(id, found, requester);
    }

    /** Starts a session, which is the caller's default from this moment on, even if it fails. */
    public DesktopSession.Lease start(StartOptions options, SessionRequester requester) {
        CallerSessions owned = ownedBy(requester.caller());
        String id = nextId();
        CompletableFuture<DesktopSession> started;
        synchronized (owned) {
            started = beginAsDefault(id, options, owned, requester);
        }
        return lease(id, started, requester);
    }

    /**
     * Opens a session of an earlier process again, under its id, such as {@code c3}. Later ones are numbered above it,
     * and the event is {@code session-restored}. A sandbox is found again by its ticket.
     */
    public DesktopSession.Lease restore(
            String id, StartOptions options, Request request, @Nullable String ticket, SessionRequester requester) {
        var origin = new DesktopOrigin(request, ticket, DesktopOrigin.Mode.RESTORE);
        return lease(id, resume(id, options, origin, requester), requester);
    }

    /** The desktop that a start would open, or its refusal. */
    public Request resolve(StartOptions options, SessionRequester requester) {
        Request request = options.toRequest(requester.caller(), requester.settings());
        drivers.requireKnownScheme(request);
        return request;
    }

    /** Has sandboxes like the caller's default one started ahead, if its settings ask for a pool. */
    public void prepare(SessionRequester requester) {
        ComputerSettings settings = requester.settings();
        if (settings.guests().sandboxPool() > 0
                && StartOptions.DEFAULTS.toRequest(requester.caller().sandboxOnly(true), settings)
                        instanceof Request.Sandbox usual) {
            drivers.provider(usual.provider()).prepare(usual, requester.caller(), requester.config());
        }
    }

    CompletableFuture<DesktopSession> resume(
            String id, StartOptions options, DesktopOrigin origin, SessionRequester requester) {
        CallerSessions owned = ownedBy(requester.caller());
        if (id.matches("c\\d{1,18}")) {
            numbers.accumulateAndGet(Long.parseLong(id.substring(1)), Math::max);
        }
        synchronized (owned) {
            return owned.find(id).orElseGet(() -> opener.begin(id, options, origin, requester, owned));
        }
    }

    void follow(SessionHandover next) {
        handover = next;
    }

    /** Notes a start that was refused before it began, so that the calls behind it do not reach the real desktop. */
    public void startRefused(Caller caller) {
        CallerSessions owned = ownedBy(caller);
        synchronized (owned) {
            if (!owned.everAsked()) {
                String id = nextId();
                owned.makeLast(id);
                owned.remove(id, "failed to start");
                remember(id, caller);
            }
        }
    }

    /** Stops one of the caller's sessions and tells whether it was running. */
    public boolean stop(Caller caller, String id) {
        return end(caller.id(), id, SessionEndReason.STOPPED, "");
    }

    /** The caller's running sessions, oldest first. */
    public List<DesktopSession> of(Caller caller) {
        return ownedBy(caller).live();
    }

    /** Every caller's running sessions. */
    public List<DesktopSession> all() {
        return byCaller.values().stream()
                .flatMap(owned -> owned.live().stream())
                .toList();
    }

    /** The id of the session that the caller started last, whether or not it still runs. */
    public Optional<String> lastStarted(Caller caller) {
        return ownedBy(caller).last();
    }

    public void release(Caller caller) {
        endAll(caller.id());
    }

    @Override
    public void close() {
        reaper.close();
        byCaller.keySet().forEach(this::endAll);
        desktops.close();
    }

    private String defaultId(CallerSessions owned, SessionRequester requester) {
        Optional<String> last = owned.last();
        if (last.isPresent()) {
            return owned.isOnAnotherDisplay(last.get(), requester.caller()) ? DesktopSession.NATIVE : last.get();
        }
        if (!(StartOptions.DEFAULTS.toRequest(requester.caller(), requester.settings()) instanceof Request.Native)) {
            String id = nextId();
            var _ = beginAsDefault(id, StartOptions.DEFAULTS, owned, requester).whenComplete((_, failure) -> {
                if (failure != null) {
                    owned.allowRetryOf(id);
                }
            });
            return id;
        }
        if (owned.everAsked() || SandboxMarkerFile.existsFor(requester.caller())) {
            throw new Failure(
                    Code.NO_SUCH_SESSION,
                    "you have no session, and work in this workspace has turned to a sandbox or a remote desktop",
                    "call computer_start (session_id \"native\" is the user's real desktop)");
        }
        return DesktopSession.NATIVE;
    }

    private CompletableFuture<DesktopSession> beginAsDefault(
            String id, StartOptions options, CallerSessions owned, SessionRequester requester) {
        ComputerSettings settings = requester.settings();
        owned.makeLast(id);
        try {
            remember(id, requester.caller());
            List<String> running = owned.startedIds();
            if (running.size() >= settings.maxSessions()) {
                throw new Failure(
                        Code.SESSION_LIMIT,
                        "max_sessions allows " + settings.maxSessions() + " and you have " + running,
                        "stop one with computer_stop, or go on in one by passing its session_id");
            }
            return opener.begin(id, options, DesktopOrigin.fresh(resolve(options, requester)), requester, owned);
        } catch (Failure refusal) {
            owned.remove(id, "failed to start (" + refusal.reason() + ")");
            throw refusal;
        }
    }

    /** The listener hears of each session as it opens, and must not block. */
    public void onOpened(Consumer<DesktopSession> listener) {
        openListeners.add(listener);
    }

    private void opened(DesktopSession session) {
        openListeners.forEach(listener -> listener.accept(session));
        Optional.ofNullable(handover).ifPresent(kept -> kept.opened(session));
        announce(session.origin().resumed() ? "session-restored" : "session-started", session, session.facts());
        Consumer<String> died =
                cause -> end(session.caller().id(), session.id(), SessionEndReason.DIED, " (" + cause + ")");
        var _ = session.desktop().sandbox().map(box -> box.ended().thenAcceptAsync(died, Thread::startVirtualThread));
        reaper.start();
    }

    private DesktopSession.Lease lease(String id, CompletableFuture<DesktopSession> found, SessionRequester requester) {
        DesktopSession session = requester.deadline().await(found, "waiting for the desktop to start");
        CallerSessions owned = ownedBy(requester.caller());
        synchronized (owned) {
            if (owned.find(id).isEmpty()) {
                throw owned.missing(id);
            }
            return session.lease();
        }
    }

    boolean end(String callerId, String id, SessionEndReason ending, String detail) {
        CallerSessions owned = byCaller.getOrDefault(callerId, new CallerSessions());
        List<CompletableFuture<DesktopSession>> removed;
        Failure why;
        synchronized (owned) {
            removed = owned.removeAll(id, ending.words + detail);
            why = owned.missing(id);
        }
        for (CompletableFuture<DesktopSession> started : removed) {
            // A start is bounded by its own deadline, and what it opened must still be closed.
            DesktopSession session = started.exceptionally(_ -> null).join();
            if (session != null) {
                Optional.ofNullable(handover).ifPresent(kept -> kept.ending(session, ending));
                session.end(why, ending.patience);
                String reason = ending == SessionEndReason.IDLE ? "idle" : "stopped";
                announce("session-stopped", session, Map.of("session_id", id, "reason", reason));
            }
        }
        return !removed.isEmpty();
    }

    private void endAll(String callerId) {
        CallerSessions owned = byCaller.getOrDefault(callerId, new CallerSessions());
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            owned.ids().forEach(id -> threads.execute(() -> end(callerId, id, SessionEndReason.LEFT, "")));
        }
        byCaller.remove(callerId);
    }

    private void announce(String type, DesktopSession session, Map<String, Object> facts) {
        var payload = new LinkedHashMap<>(facts);
        payload.put("timestamp", System.currentTimeMillis());
        events.publish(new RuntimeEvent(type, session.caller().id(), payload));
    }

    private CallerSessions ownedBy(Caller caller) {
        return byCaller.computeIfAbsent(caller.id(), _ -> restore(caller));
    }

    private CallerSessions restore(Caller caller) {
        var owned = new CallerSessions();
        var store = new LastSessionStore(caller);
        numbers.accumulateAndGet(store.highest(), Math::max);
        store.last().map(number -> "c" + number).ifPresent(id -> {
            owned.makeLast(id);
            owned.remove(id, "has ended, perhaps in a restart of the runtime");
        });
        return owned;
    }

    private static void remember(String id, Caller caller) {
        new LastSessionStore(caller).note(Long.parseLong(id.substring(1)));
    }

    private String nextId() {
        return "c" + numbers.incrementAndGet();
    }
}
