package dev.deskhand.drivers.remote;

import dev.deskhand.desktop.wire.ExecutorHello;
import dev.deskhand.desktop.wire.ExecutorProtocol;
import dev.deskhand.desktop.wire.ExecutorRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;

/** Sorts one connection's messages to the orders and watches that wait for them. */
final class ExecutorConnection implements ExecutorSocket.Receiver {
    private final ExecutorSocket socket;
    private final ExecutorHello hello;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, CompletableFuture<Object>> waiting = new ConcurrentHashMap<>();
    private final Map<ExecutorRequest.Topic, Watch> watches = new ConcurrentHashMap<>();

    /**
     * An order on its way.
     *
     * @param answer a JSON message or a picture's bytes; or the cause as a string, if the connection was lost first
     */
    record Sent(long id, CompletableFuture<Object> answer) {}

    record Watch(Sent setting, CompletableFuture<Boolean> change) {}

    ExecutorConnection(ExecutorSocket socket, ExecutorHello hello) {
        this.socket = socket;
        this.hello = hello;
        socket.multiplex(this);
        var _ = socket.lost().thenAccept(cause -> {
            waiting.values().forEach(answer -> answer.complete(cause));
            watches.values().forEach(watch -> watch.change.complete(true));
        });
    }

    ExecutorHello hello() {
        return hello;
    }

    Sent send(ExecutorRequest<?> order, Duration limit) {
        long id = ids.incrementAndGet();
        var answer = new CompletableFuture<Object>();
        waiting.put(id, answer);
        var _ = answer.whenComplete((_, _) -> waiting.remove(id));
        socket.send(ExecutorProtocol.request(id, order, limit));
        if (socket.lost().isDone()) {
            answer.complete(socket.lost().join());
        }
        return new Sent(id, answer);
    }

    void cancel(Sent sent) {
        socket.send(ExecutorProtocol.cancel(sent.id));
    }

    /** A watch that is set and has not fired serves everyone, so asking again costs nothing. */
    synchronized Watch watch(ExecutorRequest.Topic topic, Duration limit) {
        Watch watch = watches.get(topic);
        if (watch == null || watch.change.isDone()) {
            // The event may overtake the answer, so its future is in place first.
            var change = new CompletableFuture<Boolean>();
            watch = new Watch(send(new ExecutorRequest.Watch(topic), limit), change);
            watches.put(topic, watch);
        }
        return watch;
    }

    @Override
    public void text(String text) {
        JsonNode message = ExecutorProtocol.parse(text);
        if (message.has("event")) {
            changed(message.path("event").asString(""));
        } else {
            answer(message.path("id").asLong(0), message);
        }
    }

    @Override
    public void binary(byte[] message) {
        answer(ExecutorProtocol.idIn(message), message);
    }

    private void changed(String name) {
        List<Watch> fired;
        synchronized (this) {
            fired = watches.entrySet().stream()
                    .filter(entry -> entry.getKey().name().equals(name))
                    .map(Map.Entry::getValue)
                    .toList();
        }
        fired.forEach(watch -> watch.change.complete(true));
    }

    private void answer(long id, Object message) {
        Optional.ofNullable(waiting.get(id)).ifPresent(answer -> answer.complete(message));
    }
}
