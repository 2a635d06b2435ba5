package dev.deskhand.server.executor;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.screenshot.Camera;
import dev.deskhand.desktop.wire.Order;
import dev.deskhand.desktop.wire.Wire;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Carries out one client's orders, side by side, so that a read never waits behind input. */
final class Orders {
    private static final int MAX_AT_ONCE = 128;
    private static final long LONGEST_MILLIS = Duration.ofHours(1).toMillis();

    private final Station station;
    private final Cancellation gone;
    private final Consumer<String> send;
    private final Consumer<ByteBuffer> sendBinary;
    private final Map<Long, Cancellation> running = new ConcurrentHashMap<>();
    private final Map<Order.Topic, CompletableFuture<?>> watched = new ConcurrentHashMap<>();

    private record Post(Desktop desktop, Camera camera, Orders orders) implements Order.Post {
        @Override
        public void tellOf(Order.Topic topic, CompletableFuture<?> change) {
            orders.watched.put(topic, change);
            var _ = change.whenCompleteAsync(
                    (_, _) -> {
                        if (orders.watched.remove(topic, change)) {
                            orders.send.accept(Wire.event(topic));
                        }
                    },
                    Thread::startVirtualThread);
        }
    }

    Orders(Station station, Cancellation gone, Consumer<String> send, Consumer<ByteBuffer> sendBinary) {
        this.station = station;
        this.gone = gone;
        this.send = send;
        this.sendBinary = sendBinary;
    }

    void receive(JsonNode message) {
        if (message.path("command").asString("").equals(Wire.CANCEL)) {
            Optional.ofNullable(running.get(message.path("params").path("id").asLong(0)))
                    .ifPresent(Cancellation::cancel);
            return;
        }
        long id = message.path("id").asLong(0);
        var cancellation = new Cancellation();
        if (running.size() >= MAX_AT_ONCE || running.putIfAbsent(id, cancellation) != null) {
            send.accept(Wire.refusal(
                    id,
                    new Failure(
                            Code.RATE_LIMITED,
                            "the executor has " + MAX_AT_ONCE + " requests of yours, or one with this id",
                            "wait for them")));
            return;
        }
        Duration limit = Duration.ofMillis(Math.clamp(message.path("timeout_ms").asLong(0), 0, LONGEST_MILLIS));
        Thread.startVirtualThread(() -> {
            try (var _ = cancellation.follow(gone)) {
                carryOut(id, Wire.orderIn(message), Deadline.after(limit, cancellation));
            } catch (Failure failure) {
                send.accept(Wire.refusal(id, failure));
            } catch (RuntimeException bug) {
                LoggerFactory.getLogger(Orders.class).error("An order failed unexpectedly", bug);
                send.accept(
                        Wire.refusal(id, new Failure(Code.INTERNAL_ERROR, "the executor met a fault", "see its log")));
            } finally {
                running.remove(id);
            }
        });
    }

    private void carryOut(long id, Order<?> order, Deadline deadline) {
        var post = new Post(station.desktop(deadline), station.camera(), this);
        if (order instanceof Order.Photograph || order instanceof Order.ReadTree) {
            station.looked(deadline);
        }
        Object value = order instanceof Order.Deed
                ? station.act(deadline, guarded -> order.on(post, guarded))
                : order.on(post, deadline);
        if (value instanceof Camera.Print print) {
            sendBinary.accept(Wire.print(id, print));
        } else {
            send.accept(Wire.answer(id, value));
        }
    }
}
