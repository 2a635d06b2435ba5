package dev.deskhand.desktop.session;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.event.Event;
import dev.deskhand.core.event.Events;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.tool.Call;
import dev.deskhand.desktop.driver.Drivers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Every caller's sessions. A call that names none goes to the one that its caller started last, and never falls through
 * to the real desktop once that caller, or its workspace, has turned to another.
 */
public final class Sessions implements AutoCloseable {
    private static final String STARTING = "waiting for the desktop to start";

    private final Seats seats;
    private final Opener opener;
    private final Events events;
    private final IdleWatch idleWatch = new IdleWatch(this);
    private final AtomicLong numbers = new AtomicLong();
    private final Map<String, Holdings> byCaller = new ConcurrentHashMap<>();

    private volatile @Nullable Succession succession;

    public Sessions(Drivers drivers, Events events) {
        seats = new Seats(drivers);
        opener = new Opener(seats, this::opened);
        this.events = events;
    }

    public Session.Lease use(@Nullable String sessionId, Call call) {
        return use(sessionId, Applicant.of(call));
    }

    /** The session that a call names, or its default, started if the settings call for one. */
    public Session.Lease use(@Nullable String sessionId, Applicant applicant) {
        Holdings holdings = holdingsOf(applicant.caller());
        String id;
        CompletableFuture<Session> found;
        synchronized (holdings) {
            String named = sessionId != null ? sessionId : defaultId(holdings, applicant);
            id = named.equals(Session.NATIVE) ? Holdings.nativeKey(applicant.caller()) : named;
            if (named.equals(Session.NATIVE) && holdings.find(id).isEmpty()) {
                Wish.requireRealDesktopAllowed(applicant.caller());
                var _ = begin(id, Wish.DEFAULTS, Origin.fresh(new Drivers.Request.Native()), applicant);
            }
            found = holdings.find(id).orElseThrow(() -> holdings.missing(id));
        }
        return lease(id, found, applicant);
    }

    public Session.Lease start(Wish wish, Call call) {
        return start(wish, Applicant.of(call));
    }

    /** Starts a session, which is the caller's default from this moment on, even if it fails. */
    public Session.Lease start(Wish wish, Applicant applicant) {
        Holdings holdings = holdingsOf(applicant.caller());
        String id = nextId();
        CompletableFuture<Session> started;
        synchronized (holdings) {
            started = beginAsDefault(id, wish, holdings, applicant);
        }
        return lease(id, started, applicant);
    }

    /**
     * Opens a session of an earlier process again, under its id, such as {@code c3}. Later ones are numbered above it,
     * and the event is {@code session-restored}.
     */
    public Session.Lease restore(String id, Wish wish, Drivers.Request request, Applicant applicant) {
        return lease(id, resume(id, wish, new Origin(request, null, Origin.Occasion.RESTORE), applicant), applicant);
    }

    /** Has sandboxes like the caller's default one started ahead, if its settings ask for a pool. */
    public void prepare(Applicant applicant) {
        ComputerSettings settings = applicant.settings();
        if (settings.guests().sandboxPool() > 0
                && Wish.DEFAULTS.toRequest(applicant.caller().sandboxOnly(true), settings)
                        instanceof Drivers.Request.Sandbox usual) {
            seats.prepare(usual, applicant.caller(), applicant.config());
        }
    }

    CompletableFuture<Session> resume(String id, Wish wish, Origin origin, Applicant applicant) {
        Holdings holdings = holdingsOf(applicant.caller());
        if (id.matches("c\\d{1,18}")) {
            numbers.accumulateAndGet(Long.parseLong(id.substring(1)), Math::max);
        }
        synchronized (holdings) {
            return holdings.find(id).orElseGet(() -> begin(id, wish, origin, applicant));
        }
    }

    void follow(Succession keeper) {
        succession = keeper;
    }

    /** Notes a start that was refused before it began, so that the calls behind it do not reach the real desktop. */
    public void startRefused(Caller caller) {
        Holdings holdings = holdingsOf(caller);
        synchronized (holdings) {
            if (!holdings.everAsked()) {
                String id = nextId();
                holdings.makeLast(id);
                holdings.remove(id, "failed to start");
                remember(id, caller);
            }
        }
    }

    /** Stops one of the caller's sessions and tells whether it was running. */
    public boolean stop(Caller caller, String id) {
        return end(caller.id(), id, Ending.STOPPED, "");
    }

    /** The caller's running sessions, oldest first. */
    public List<Session> of(Caller caller) {
        return live(holdingsOf(caller));
    }

    /** Every caller's running sessions. */
    public List<Session> all() {
        return byCaller.values().stream()
                .flatMap(holdings -> live(holdings).stream())
                .toList();
    }

    /** The id of the session that the caller started last, whether or not it still runs. */
    public Optional<String> lastStarted(Caller caller) {
        Holdings holdings = holdingsOf(caller);
        synchronized (holdings) {
            return holdings.last();
        }
    }

    public void release(Caller caller) {
        endAll(caller.id());
    }

    @Override
    public void close() {
        idleWatch.close();
        byCaller.keySet().forEach(this::endAll);
        seats.close();
    }

    private String defaultId(Holdings holdings, Applicant applicant) {
        Optional<String> last = holdings.last();
        if (last.isPresent()) {
            return holdings.isOnAnotherDisplay(last.get(), applicant.caller()) ? Session.NATIVE : last.get();
        }
        if (!(Wish.DEFAULTS.toRequest(applicant.caller(), applicant.settings()) instanceof Drivers.Request.Native)) {
            String id = nextId();
            var _ = beginAsDefault(id, Wish.DEFAULTS, holdings, applicant).whenComplete((_, failure) -> {
                if (failure != null) {
                    synchronized (holdings) {
                        holdings.allowRetryOf(id);
                    }
                }
            });
            return id;
        }
        if (holdings.everAsked() || SandboxMark.existsFor(applicant.caller())) {
            throw new Failure(
                    Code.NO_SUCH_SESSION,
                    "you have no session, and work in this workspace has turned to a sandbox or a remote desktop",
                    "call computer_start (session_id \"native\" is the user's real desktop)");
        }
        return Session.NATIVE;
    }

    private CompletableFuture<Session> beginAsDefault(String id, Wish wish, Holdings holdings, Applicant applicant) {
        ComputerSettings settings = applicant.settings();
        holdings.makeLast(id);
        try {
            remember(id, applicant.caller());
            List<String> running = holdings.startedIds();
            if (running.size() >= settings.maxSessions()) {
                throw new Failure(
                        Code.SESSION_LIMIT,
                        "max_sessions allows " + settings.maxSessions() + " and you have " + running,
                        "stop one with computer_stop, or go on in one by passing its session_id");
            }
            return begin(id, wish, Origin.fresh(wish.toRequest(applicant.caller(), settings)), applicant);
        } catch (Failure refusal) {
            holdings.remove(id, "failed to start (" + refusal.reason() + ")");
            throw refusal;
        }
    }

    private CompletableFuture<Session> begin(String key, Wish wish, Origin origin, Applicant applicant) {
        return opener.begin(key, wish, origin, applicant, holdingsOf(applicant.caller()));
    }

    private void opened(Session session) {
        Optional.ofNullable(succession).ifPresent(kept -> kept.opened(session));
        announce(session.origin().resumed() ? "session-restored" : "session-started", session, session.facts());
        if (!session.isNative()) {
            var _ = session.desktop()
                    .ended()
                    .thenAcceptAsync(
                            cause -> end(session.caller().id(), session.id(), Ending.DIED, " (" + cause + ")"),
                            Thread::startVirtualThread);
        }
        idleWatch.start();
    }

    private Session.Lease lease(String id, CompletableFuture<Session> found, Applicant applicant) {
        Session session = applicant.deadline().await(found, STARTING);
        Holdings holdings = holdingsOf(applicant.caller());
        synchronized (holdings) {
            if (holdings.find(id).isEmpty()) {
                throw holdings.missing(id);
            }
            return session.lease();
        }
    }

    boolean end(String callerId, String id, Ending ending, String detail) {
        Holdings holdings = byCaller.getOrDefault(callerId, new Holdings());
        List<String> keys;
        synchronized (holdings) {
            keys = holdings.keysOf(id);
        }
        boolean ended = false;
        for (String key : keys) {
            ended |= end(holdings, key, ending, detail);
        }
        return ended;
    }

    private boolean end(Holdings holdings, String id, Ending ending, String detail) {
        CompletableFuture<Session> removed;
        Failure why;
        synchronized (holdings) {
            if (holdings.find(id).isEmpty()) {
                return false;
            }
            removed = holdings.remove(id, ending.words() + detail).orElseThrow();
            why = holdings.missing(id);
        }
        // A start is bounded by its own deadline, and what it opened must still be closed.
        Session session = removed.exceptionally(_ -> null).join();
        if (session != null) {
            Optional.ofNullable(succession).ifPresent(kept -> kept.ending(session, ending));
            session.end(why, ending.patience());
            announce(
                    "session-stopped",
                    session,
                    Map.of("session_id", session.id(), "reason", ending == Ending.IDLE ? "idle" : "stopped"));
        }
        return true;
    }

    private void endAll(String callerId) {
        Holdings holdings = byCaller.getOrDefault(callerId, new Holdings());
        List<String> ids;
        synchronized (holdings) {
            ids = holdings.ids();
        }
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            ids.forEach(id -> threads.execute(() -> end(callerId, id, Ending.LEFT, "")));
        }
        byCaller.remove(callerId);
    }

    private void announce(String type, Session session, Map<String, Object> facts) {
        var payload = new LinkedHashMap<>(facts);
        payload.put("timestamp", System.currentTimeMillis());
        events.publish(new Event(type, session.caller().id(), payload));
    }

    private static List<Session> live(Holdings holdings) {
        synchronized (holdings) {
            return holdings.live();
        }
    }

    private Holdings holdingsOf(Caller caller) {
        return byCaller.computeIfAbsent(caller.id(), _ -> restore(caller));
    }

    private Holdings restore(Caller caller) {
        var holdings = new Holdings();
        var ledger = new StartLedger(caller);
        numbers.accumulateAndGet(ledger.highest(), Math::max);
        ledger.last().map(number -> "c" + number).ifPresent(id -> {
            holdings.makeLast(id);
            holdings.remove(id, "has ended, perhaps in a restart of the runtime");
        });
        return holdings;
    }

    private static void remember(String id, Caller caller) {
        new StartLedger(caller).note(Long.parseLong(id.substring(1)));
    }

    private String nextId() {
        return "c" + numbers.incrementAndGet();
    }
}
