package dev.deskhand.iii.session;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.iii.bus.BusClient;
import dev.deskhand.iii.bus.BusError;
import dev.deskhand.iii.bus.TraceContext;
import dev.deskhand.ui.geometry.Size;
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

    /** One record. Its fields are those that the original worker writes, so each can take over from the other. */
    record Entry(String id, String endpoint, String os, Size screen, long createdMs) {}

    private record Write(String function, ObjectNode request) {}

    private final BusClient bus;
    private final Map<String, Write> owed = new ConcurrentHashMap<>();
    private final ReentrantLock writing = new ReentrantLock(true);

    BusSessionStore(BusClient bus) {
        this.bus = bus;
        bus.onReconnect(this::catchUp);
    }

    void note(BusSession station) {
        ObjectNode value = Json.MAPPER.valueToTree(station.facts());
        value.remove("screen");
        value.put("width", station.screen().width())
                .put("height", station.screen().height())
                .put("created_ms", station.createdMs());
        write(station.session().id(), "state::set", Json.object().set("value", value));
    }

    void forget(String id) {
        write(id, "state::delete", Json.object());
    }

    /** Oldest first. What is no record of a session is passed over. */
    List<Entry> entries() {
        try {
            return bus.call(
                            bus.inOwnNamespace("state::list"),
                            Json.object().put("scope", SCOPE),
                            TraceContext.NONE,
                            Deadline.after(LIST_LIMIT))
                    .valueStream()
                    .filter(value -> value.path("session_id").asString("").matches("c\\d{1,18}")
                            && value.path("endpoint").isString())
                    .map(value -> new Entry(
                            value.path("session_id").asString(),
                            value.path("endpoint").asString(),
                            value.path("os").asString("linux"),
                            new Size(
                                    value.path("width").asInt(1280),
                                    value.path("height").asInt(800)),
                            value.path("created_ms").asLong(System.currentTimeMillis())))
                    .sorted(Comparator.comparingLong(Entry::createdMs))
                    .toList();
        } catch (BusError error) {
            LoggerFactory.getLogger(BusSessionStore.class).warn("No session is restored: {}", error.brief());
            return List.of();
        }
    }

    /** The state worker may come back later than we do. */
    private void catchUp() {
        for (int tries = 0; tries < 10 && !owed.isEmpty(); tries++) {
            owed.keySet().forEach(this::settle);
            var _ = Deadline.after(WRITE_LIMIT).completes(bus.ended());
        }
    }

    private void write(String id, String function, ObjectNode request) {
        owed.put(id, new Write(function, request.put("scope", SCOPE).put("key", id)));
        settle(id);
    }

    /** One at a time and always the latest, so that a record is never written after its deletion. */
    private void settle(String id) {
        Deadline deadline = Deadline.after(WRITE_LIMIT);
        writing.lock();
        try {
            Write write = owed.get(id);
            if (write != null) {
                var _ = bus.call(bus.inOwnNamespace(write.function), write.request, TraceContext.NONE, deadline);
                owed.remove(id, write);
            }
        } catch (BusError error) {
            LoggerFactory.getLogger(BusSessionStore.class)
                    .warn("The record of session {} is out of date: {}", id, error.brief());
        } finally {
            writing.unlock();
        }
    }
}
