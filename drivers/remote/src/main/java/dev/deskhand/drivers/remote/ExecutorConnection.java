package dev.deskhand.drivers.remote;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.rpc.PendingRequests;
import dev.deskhand.desktop.wire.ExecutorHello;
import dev.deskhand.desktop.wire.ExecutorProtocol;
import dev.deskhand.desktop.wire.ExecutorRequest;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** Sorts one connection's messages to the requests and watches that wait for them. */
final class ExecutorConnection implements ExecutorSocket.Receiver {
    /** What the executor sent for one request. */
    sealed interface Answer {
        record Message(JsonNode json) implements Answer {}

        record Image(byte[] bytes) implements Answer {}
    }

    /** {@code setting} is answered once the watch is in place. */
    record Watch(CompletableFuture<Answer> setting, CompletableFuture<Boolean> change) {}

    final ExecutorSocket socket;
    final ExecutorHello hello;
    private final PendingRequests<Answer> pending = new PendingRequests<>();
    private final Map<ExecutorRequest.Topic, Watch> watches = new ConcurrentHashMap<>();

    ExecutorConnection(ExecutorAddress address, ExecutorSocket socket) {
        this.socket = socket;
        hello = socket.hello()
                .orElseThrow(() -> new Failure(
                        Code.PROTOCOL_ERROR,
                        address.label() + " is no longer Deskhand's executor",
                        "start a new session"));
        socket.multiplex(this);
        var _ = socket.lost().thenAccept(cause -> {
            pending.close(address.lost(cause));
            watches.values().forEach(watch -> watch.change.complete(true));
        });
    }

    /** The reply fails if the connection is lost first. */
    PendingRequests.Pending<Answer> send(ExecutorRequest<?> request, Duration limit) {
        PendingRequests.Pending<Answer> sent = pending.open();
        socket.send(ExecutorProtocol.request(sent.id(), request, limit));
        return sent;
    }

    void cancel(PendingRequests.Pending<Answer> sent) {
        socket.send(ExecutorProtocol.cancel(sent.id()));
    }

    /** A watch that is set and has not fired serves everyone, so asking again costs nothing. */
    synchronized Watch watch(ExecutorRequest.Topic topic, Duration limit) {
        Watch watch = watches.get(topic);
        if (watch == null || watch.change.isDone()) {
            watch = new Watch(send(new ExecutorRequest.Watch(topic), limit).reply(), new CompletableFuture<>());
            watches.put(topic, watch);
        }
        return watch;
    }

    @Override
    public void text(String text) {
        JsonNode message = ExecutorProtocol.parse(text);
        if (message.has("event")) {
            ExecutorProtocol.topicIn(message).flatMap(this::watchOf).ifPresent(watch -> watch.change.complete(true));
        } else {
            var _ = pending.complete(message.path("id").asLong(0), new Answer.Message(message));
        }
    }

    @Override
    public void binary(byte[] message) {
        var _ = pending.complete(ExecutorProtocol.idIn(message), new Answer.Image(message));
    }

    /** An event may come before {@link #watch} has noted what it sent, so this waits for that. */
    private synchronized Optional<Watch> watchOf(ExecutorRequest.Topic topic) {
        return Optional.ofNullable(watches.get(topic));
    }
}
