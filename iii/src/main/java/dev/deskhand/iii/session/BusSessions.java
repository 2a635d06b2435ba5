package dev.deskhand.iii.session;

import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.event.RuntimeEvent;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.desktop.control.EmergencyHotkey;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.screencast.Screencast;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.session.DesktopSessions;
import dev.deskhand.desktop.session.SessionRequester;
import dev.deskhand.desktop.session.StartOptions;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.sandbox.BusSandboxConnector;
import dev.deskhand.iii.trigger.SessionTriggers;
import dev.deskhand.ui.imaging.ImageCodec;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/** Starts, finds, restores and ends the worker's sessions, and tells subscribers of it. */
public final class BusSessions {
    private static final Duration SWEEP = Duration.ofSeconds(1);
    private static final Duration RESTORE_LIMIT = Duration.ofMinutes(1);

    private final DesktopSessions sessions;
    private final ToolConnection connection;
    private final SessionTriggers triggers;
    private final ImageCodec imaging;
    private final BusSessionStore store;
    private final EmergencyHotkey hotkeys;
    private final Map<String, BusSession> byId = new ConcurrentHashMap<>();
    private final Set<String> idled = ConcurrentHashMap.newKeySet();
    private final AtomicLong refNumbers =
            new AtomicLong(ThreadLocalRandom.current().nextLong(1L << 48));
    private final AtomicLong stirs = new AtomicLong();
    private final CompletableFuture<Boolean> leaving = new CompletableFuture<>();

    public BusSessions(
            DesktopSessions sessions,
            ToolConnection connection,
            BusClient bus,
            SessionTriggers triggers,
            ImageCodec imaging) {
        this.sessions = sessions;
        this.connection = connection;
        this.triggers = triggers;
        this.imaging = imaging;
        store = new BusSessionStore(bus);
        hotkeys = new EmergencyHotkey(sessions);
    }

    /** Reopens what an earlier process left in {@code state}, and begins to watch for endings. */
    public void restore(EventPublisher events) {
        var _ = events.subscribe(this::heard);
        for (BusSessionStore.Entry entry : store.entries()) {
            if (byId.size()
                    < connection.config().section(ComputerSettings.SECTION).maxSessions()) {
                restore(entry);
            }
        }
        Thread.ofVirtual().name("iii-idle").start(this::sweep);
    }

    public BusSession start(StartOptions options, Call call) {
        try (DesktopSession.Lease lease = sessions.start(options, call)) {
            BusSession station =
                    adopt(lease.session(), lease.session().created().toEpochMilli());
            store.note(station);
            Map<String, Object> event = station.facts();
            event.put("timestamp", System.currentTimeMillis());
            triggers.started().fire(event);
            return station;
        }
    }

    public boolean stop(String id) {
        find(id).ifPresent(station -> station.stopping()
                .cancel(new Failure(Code.UNSUPPORTED_SESSION, "the session was stopped", "start another")));
        return byId.containsKey(id) && sessions.stop(connection.caller(), id);
    }

    /** From now on sessions end in silence and keep their records, for the next process. */
    public void prepareToLeave() {
        leaving.complete(true);
    }

    /** Oldest first. */
    public List<BusSession> all() {
        return byId.values().stream()
                .sorted(Comparator.comparingLong(BusSession::createdMs)
                        .thenComparing(station -> station.session().created()))
                .toList();
    }

    public Optional<BusSession> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    public BusSession named(String id) {
        return find(id).orElseThrow(() -> new Failure(
                Code.NO_SUCH_SESSION,
                "unknown session " + Texts.quote(Texts.cut(id, 60)),
                "start one with computer::sessions::start"));
    }

    /** Runs work that counts as a use of the session, within a deadline that also ends with it. */
    public <T> T use(String id, Call call, BiFunction<BusSession, Deadline, T> work) {
        BusSession station = named(id);
        var either = new Cancellation();
        try (var _ = station.occupy();
                var _ = sessions.use(id, call);
                var _ = either.follow(call.deadline().cancellation());
                var _ = station.session()
                        .ending()
                        .onCancel(() -> either.cancel(new Failure(
                                Code.UNSUPPORTED_SESSION,
                                "session " + id + " was stopped during the call",
                                "start another")))) {
            return work.apply(station, call.deadline().cancelledBy(either));
        }
    }

    /** Lends this machine's own desktop, with no session that the bus could see. */
    public <T> T onHost(Call call, Function<Desktop, T> work) {
        try (DesktopSession.Lease lease = sessions.use(DesktopSession.NATIVE, call)) {
            return work.apply(lease.session().desktop());
        }
    }

    /** Kills every native session's refs. It is called before and after a gesture, for reads that overlap it. */
    public void stir() {
        stirs.incrementAndGet();
    }

    private BusSession adopt(DesktopSession session, long createdMs) {
        var screencast = Screencast.of(session, imaging);
        var _ = screencast.subscribe(change -> {
            if (!leaving.isDone()) {
                triggers.frames().fire(change.payload());
            }
        });
        var station = new BusSession(session, createdMs, new LiveRefs(refNumbers, stirs), screencast);
        byId.put(session.id(), station);
        hotkeys.cover(session);
        return station;
    }

    private void restore(BusSessionStore.Entry entry) {
        var requester = new SessionRequester(connection.caller(), connection.config(), Deadline.after(RESTORE_LIMIT));
        try {
            boolean guest = entry.endpoint().startsWith(BusSandboxConnector.ENDPOINT_PREFIX);
            var options = new StartOptions(null, guest ? null : entry.endpoint(), entry.os(), null, null, null, null);
            // Anyone on the bus can write a record, so its endpoint meets the same policy as a start.
            DesktopDrivers.Request request = guest
                    ? new DesktopDrivers.Request.Sandbox(BusSandboxConnector.PROVIDER, "", entry.screen(), false)
                    : options.toRequest(connection.caller(), connection.config().section(ComputerSettings.SECTION));
            try (DesktopSession.Lease lease =
                    sessions.restore(entry.id(), options, request, guest ? entry.endpoint() : null, requester)) {
                var _ = adopt(lease.session(), entry.createdMs());
            }
        } catch (Failure failure) {
            LoggerFactory.getLogger(BusSessions.class)
                    .warn("Session {} is not restored: {}", entry.id(), failure.reason());
            // A guest may well be running while its service is not yet back.
            if (failure.code() != Code.DRIVER_UNAVAILABLE
                    || !entry.endpoint().startsWith(BusSandboxConnector.ENDPOINT_PREFIX)) {
                store.forget(entry.id());
            }
        }
    }

    private void heard(RuntimeEvent event) {
        if (event.type().equals("session-stopped")
                && event.payload().get("session_id") instanceof String id
                && byId.remove(id) != null
                && !leaving.isDone()) {
            var payload = new LinkedHashMap<>(event.payload());
            if (idled.remove(id)) {
                payload.put("reason", "idle");
            }
            store.forget(id);
            triggers.stopped().fire(payload);
        }
    }

    /** The sessions' own watch spares the sandboxes of a connected caller, but the bus has no caller that could leave. */
    private void sweep() {
        while (!Deadline.after(SWEEP).completes(leaving)) {
            for (BusSession station : byId.values()) {
                if (station.session().isSandbox()
                        && station.isIdle()
                        && idled.add(station.session().id())) {
                    Thread.startVirtualThread(() -> stop(station.session().id()));
                }
            }
        }
    }
}
