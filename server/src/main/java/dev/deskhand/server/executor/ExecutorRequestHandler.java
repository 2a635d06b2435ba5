package dev.deskhand.server.executor;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.desktop.wire.ExecutorProtocol;
import dev.deskhand.desktop.wire.ExecutorRequest;
import dev.deskhand.server.http.ServerWebSocket;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** Carries out one client's requests, side by side, so that a read never waits behind input. */
final class ExecutorRequestHandler {
    private static final int MAX_AT_ONCE = 128;
    private static final long LONGEST_MILLIS = Duration.ofHours(1).toMillis();

    private final ServedDesktop served;
    private final Cancellation gone;
    private final ServerWebSocket client;
    private final Map<Long, Cancellation> running = new ConcurrentHashMap<>();
    private final Map<ExecutorRequest.Topic, CompletableFuture<?>> watched = new ConcurrentHashMap<>();

    ExecutorRequestHandler(ServedDesktop served, Cancellation gone, ServerWebSocket client) {
        this.served = served;
        this.gone = gone;
        this.client = client;
    }

    void receive(JsonNode message) {
        if (message.path("command").asString("").equals(ExecutorProtocol.CANCEL)) {
            Optional.ofNullable(running.get(message.path("params").path("id").asLong(0)))
                    .ifPresent(Cancellation::cancel);
            return;
        }
        long id = message.path("id").asLong(0);
        var cancellation = new Cancellation();
        if (running.size() >= MAX_AT_ONCE || running.putIfAbsent(id, cancellation) != null) {
            String reason = "the executor has " + MAX_AT_ONCE + " requests of yours, or one with this id";
            var _ = client.sendText(
                    ExecutorProtocol.refusal(id, new Failure(Code.RATE_LIMITED, reason, "wait for them")));
            return;
        }
        Duration limit = Duration.ofMillis(Math.clamp(message.path("timeout_ms").asLong(0), 0, LONGEST_MILLIS));
        Thread.startVirtualThread(() -> {
            try (var _ = cancellation.follow(gone)) {
                execute(id, ExecutorProtocol.requestIn(message), Deadline.after(limit, cancellation));
            } catch (RuntimeException problem) {
                var _ = client.sendText(ExecutorProtocol.refusal(id, ServedDesktop.failureOf(problem)));
            } finally {
                running.remove(id);
            }
        });
    }

    private void execute(long id, ExecutorRequest<?> request, Deadline deadline) {
        var operations = new ExecutorOperations(served.desktop(deadline), served.capturer, this::announceOnce);
        if (request instanceof ExecutorRequest.CaptureImage || request instanceof ExecutorRequest.ReadTree) {
            served.looked(deadline);
        }
        Object value = request instanceof ExecutorRequest.Mutation
                ? served.act(deadline, guarded -> operations.execute(request, guarded))
                : operations.execute(request, deadline);
        if (value instanceof ScreenCapturer.EncodedImage image) {
            var _ = client.sendBinary(ExecutorProtocol.image(id, image));
        } else {
            var _ = client.sendText(ExecutorProtocol.answer(id, value));
        }
    }

    private void announceOnce(ExecutorRequest.Topic topic, CompletableFuture<?> change) {
        watched.put(topic, change);
        var _ = change.whenCompleteAsync(
                (_, _) -> {
                    if (watched.remove(topic, change)) {
                        var _ = client.sendText(ExecutorProtocol.event(topic));
                    }
                },
                Thread::startVirtualThread);
    }
}
