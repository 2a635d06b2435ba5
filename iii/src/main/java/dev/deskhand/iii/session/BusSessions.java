package dev.deskhand.iii.session;

import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.event.RuntimeEvent;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.screencast.Screencast;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.DesktopSession;
import dev.deskhand.desktop.session.DesktopSessions;
import dev.deskhand.desktop.session.SessionRequester;
import dev.deskhand.desktop.session.StartOptions;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.bus.SessionTrigger;
import dev.deskhand.iii.sandbox.BusSandboxConnector;
import dev.deskhand.ui.imaging.ImageCodec;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.slf4j.LoggerFactory;

/** Shows the bus its caller's desktop sessions: it keeps their records in {@code state}, and tells subscribers of them. */
public final class BusSessions {
    private static final Duration RESTORE_LIMIT = Duration.ofMinutes(1);
    private static final Duration HOST_LIMIT = Duration.ofSeconds(10);

    private final DesktopSessions sessions;
    private final ToolConnection connection;
    private final SessionTrigger starts;
    private final SessionTrigger stops;
    private final SessionTrigger frames;
    private final SessionTrigger activity;
    private final ImageCodec imaging;
    private final BusSessionStore store;
    private final NativeGestures gestures = new NativeGestures();
    private volatile boolean leaving;

    public BusSessions(DesktopSessions sessions, ToolConnection connection, BusClient bus, ImageCodec imaging) {
        this.sessions = sessions;
        this.connection = connection;
        starts = SessionTrigger.offer(bus, "computer::session-started", SessionTrigger.Delivery.EACH);
        stops = SessionTrigger.offer(bus, "computer::session-stopped", SessionTrigger.Delivery.EACH);
        frames = SessionTrigger.offer(bus, "computer::frame-changed", SessionTrigger.Delivery.NEWEST);
        activity = SessionTrigger.offer(bus, "computer::activity", SessionTrigger.Delivery.EACH);
        this.imaging = imaging;
        store = new BusSessionStore(bus);
    }

    /** Reopens what an earlier process left in {@code state}, and begins to watch for endings. */
    public void restore(EventPublisher events) {
        var _ = events.subscribe(this::announceEnding);
        for (StoredBusSession stored : store.list()) {
            if (all().size() < settings().maxSessions()) {
                restore(stored);
            }
        }
    }

    /** Records a session that {@code computer_start} has just opened. */
    public BusSession announceStart(DesktopSession session) {
        BusSession started = attach(session, session.created().toEpochMilli());
        store.save(started);
        if (find(session.id()).isEmpty()) {
            // It has ended already, and its record may have been deleted before it was written.
            store.delete(session.id());
        }
        Map<String, Object> event = started.facts();
        event.put("timestamp", System.currentTimeMillis());
        starts.fire(event);
        return started;
    }

    public void announceActivity(BusSession session, String function, Map<String, Object> more) {
        var payload = new LinkedHashMap<String, Object>(
                Map.of("session_id", session.id(), "function", function, "timestamp", System.currentTimeMillis()));
        payload.putAll(more);
        activity.fire(payload);
    }

    /** From now on sessions end in silence and keep their records, for the next process. */
    public void prepareToLeave() {
        leaving = true;
    }

    /** Oldest first. The plain session on the real desktop, which nobody started, is none of them. */
    public List<BusSession> all() {
        return sessions.of(connection.caller()).stream()
                .filter(session -> !session.id().equals(DesktopSession.NATIVE))
                .map(session -> attach(session, session.created().toEpochMilli()))
                .sorted(Comparator.comparingLong(BusSession::createdMs))
                .toList();
    }

    public Optional<BusSession> find(String id) {
        return all().stream().filter(one -> one.id().equals(id)).findAny();
    }

    public BusSession named(String id) {
        return find(id).orElseThrow(() -> new Failure(
                Code.NO_SUCH_SESSION,
                "unknown session " + Texts.quote(id, 60),
                "start one with computer::sessions::start"));
    }

    /** The desktop that a start would come to, or a refusal if the bus may not have it. */
    public DesktopDrivers.Request requestFor(StartOptions options) {
        return sessions.resolve(options, requester(HOST_LIMIT));
    }

    public ComputerSettings settings() {
        return connection.config().section(ComputerSettings.SECTION);
    }

    /** Looks at this machine's own desktop, with no session that the bus could see. */
    public <T> T onHost(BiFunction<Desktop, Deadline, T> look) {
        SessionRequester requester = requester(HOST_LIMIT);
        try (DesktopSession.Lease lease = sessions.use(DesktopSession.NATIVE, requester)) {
            return look.apply(lease.session().desktop(), requester.deadline());
        }
    }

    private BusSession attach(DesktopSession session, long createdMs) {
        var screencast = Screencast.of(session, imaging);
        return session.attachment(BusSession.class, () -> {
            var _ = screencast.subscribe(change -> {
                if (!leaving) {
                    frames.fire(change.payload());
                }
            });
            return new BusSession(session, createdMs, screencast, gestures);
        });
    }

    private void restore(StoredBusSession stored) {
        boolean guest = stored.endpoint().startsWith(BusSandboxConnector.ENDPOINT_PREFIX);
        try {
            var options = new StartOptions(null, guest ? null : stored.endpoint(), stored.os(), null, null, null, null);
            // Anyone on the bus can write a record, so its endpoint meets the same policy as a start.
            DesktopDrivers.Request request = guest
                    ? new DesktopDrivers.Request.Sandbox(BusSandboxConnector.PROVIDER, "", stored.screen(), false)
                    : requestFor(options);
            try (DesktopSession.Lease lease = sessions.restore(
                    stored.id(), options, request, guest ? stored.endpoint() : null, requester(RESTORE_LIMIT))) {
                var _ = attach(lease.session(), stored.createdMs());
            }
        } catch (Failure failure) {
            LoggerFactory.getLogger(BusSessions.class)
                    .warn("Session {} is not restored: {}", stored.id(), failure.reason());
            // A guest may well be running while its service is not yet back.
            if (failure.code() != Code.DRIVER_UNAVAILABLE || !guest) {
                store.delete(stored.id());
            }
        }
    }

    private SessionRequester requester(Duration limit) {
        return new SessionRequester(connection.caller(), connection.config(), Deadline.after(limit));
    }

    private void announceEnding(RuntimeEvent event) {
        if (event.type().equals("session-stopped")
                && event.payload().get("session_id") instanceof String id
                && !id.equals(DesktopSession.NATIVE)
                && !leaving) {
            store.delete(id);
            stops.fire(event.payload());
        }
    }
}
