package dev.deskhand.core.rpc;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The requests of one connection that await replies. None outlives its reply, its waiter or the connection. */
public final class PendingRequests<R> {
    /** The most that may wait at once, so that a peer that never answers cannot use up our memory. */
    public static final int MAX_PENDING = 65_536;

    /** One request. It leaves the table when {@code reply} ends in any way, cancellation included. */
    public record Pending<R>(long id, CompletableFuture<R> reply) {
        /** The reply. Once the wait has ended without one, a late reply is dropped. */
        public R await(Deadline deadline, String activity) {
            try {
                return deadline.await(reply, activity);
            } finally {
                reply.cancel(false);
            }
        }
    }

    private final Map<Long, CompletableFuture<R>> waiting = new ConcurrentHashMap<>();
    private final AtomicLong lastId = new AtomicLong();
    private final AtomicReference<@Nullable RuntimeException> ended = new AtomicReference<>();

    /** Enters a request under the next id, counting from 1. Call it before sending, since a reply may come at once. */
    public Pending<R> open() {
        return open(lastId.incrementAndGet());
    }

    /** The same, for a protocol that numbers its requests itself. After {@link #close} the reply has failed already. */
    public Pending<R> open(long id) {
        if (waiting.size() >= MAX_PENDING) {
            throw new Failure(Code.TOO_LARGE, MAX_PENDING + " requests are still unanswered", "wait, then try again")
                    .withSent(Failure.Sent.NOTHING);
        }
        var reply = new CompletableFuture<R>();
        waiting.put(id, reply);
        var _ = reply.whenComplete((_, _) -> waiting.remove(id, reply));
        RuntimeException why = ended.get();
        if (why != null) {
            reply.completeExceptionally(why);
        }
        return new Pending<>(id, reply);
    }

    /** Tells whether anyone still waited for it. */
    public boolean complete(long id, R value) {
        var reply = waiting.get(id);
        return reply != null && reply.complete(value);
    }

    /** Tells whether anyone still waited for it. */
    public boolean fail(long id, RuntimeException why) {
        var reply = waiting.get(id);
        return reply != null && reply.completeExceptionally(why);
    }

    /** Fails every request, and all that are opened later. The first cause stands. */
    public void close(RuntimeException why) {
        RuntimeException first = Objects.requireNonNullElse(ended.compareAndExchange(null, why), why);
        List.copyOf(waiting.values()).forEach(reply -> reply.completeExceptionally(first));
    }

    public boolean isEmpty() {
        return waiting.isEmpty();
    }
}
