package dev.deskhand.iii.session;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.bus.BusError;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.node.ObjectNode;

/** The sessions' records in {@code state}. A write that fails is made again when the engine returns. */
final class BusSessionStore {
    private static final String SCOPE = "computer_sessions";
    private static final Duration WRITE_LIMIT = Duration.ofSeconds(5);
    private static final Duration LIST_LIMIT = Duration.ofSeconds(10);

    private record Write(String function, ObjectNode request) {}

    private final BusClient bus;
    private final Map<String, Write> unwritten = new ConcurrentHashMap<>();
    private final ReentrantLock writing = new ReentrantLock(true);

    BusSessionStore(BusClient bus) {
        this.bus = bus;
        bus.onReconnect(this::catchUp);
    }

    void save(BusSession session) {
        write(session.id(), "state::set", Json.object().set("value", StoredBusSession.toJson(session)));
    }

    void delete(String id) {
        write(id, "state::delete", Json.object());
    }

    /** Oldest first. What is no record of a session is passed over. */
    List<StoredBusSession> list() {
        try {
            return bus.call("state::list", Json.object().put("scope", SCOPE), Deadline.after(LIST_LIMIT))
                    .valueStream()
                    .flatMap(value -> StoredBusSession.read(value).stream())
                    .sorted(Comparator.comparingLong(StoredBusSession::createdMs))
                    .toList();
        } catch (BusError error) {
            LoggerFactory.getLogger(BusSessionStore.class).warn("No session is restored: {}", error.brief());
            return List.of();
        }
    }

    /** The state worker may come back later than we do. */
    private void catchUp() {
        for (int tries = 0; tries < 10 && !unwritten.isEmpty(); tries++) {
            unwritten.keySet().forEach(this::flush);
            var _ = Deadline.after(WRITE_LIMIT).completes(bus.ended());
        }
    }

    private void write(String id, String function, ObjectNode request) {
        unwritten.put(id, new Write(function, request.put("scope", SCOPE).put("key", id)));
        flush(id);
    }

    /** One at a time and always the latest, so that a record is never written after its deletion. */
    private void flush(String id) {
        Deadline deadline = Deadline.after(WRITE_LIMIT);
        writing.lock();
        try {
            Write write = unwritten.get(id);
            if (write != null) {
                var _ = bus.call(write.function, write.request, deadline);
                unwritten.remove(id, write);
            }
        } catch (BusError error) {
            LoggerFactory.getLogger(BusSessionStore.class)
                    .warn("The record of session {} is out of date: {}", id, error.brief());
        } finally {
            writing.unlock();
        }
    }
}
