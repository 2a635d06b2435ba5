package dev.deskhand.drivers.remote;

import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * The connection to one executor, made again whenever it is needed and has been lost.
 *
 * @param <C> what a dialect makes of each socket
 */
final class ReconnectingSocket<C> implements AutoCloseable {

    private final ExecutorAddress address;
    private final Function<ExecutorSocket, C> adopt;
    private final Cancellation closing = new Cancellation();

    private CompletableFuture<C> current;
    private volatile ExecutorSocket socket;
    private volatile C latest;

    /** {@code adopt} may refuse a connection by throwing. */
    ReconnectingSocket(ExecutorAddress address, ExecutorSocket first, Function<ExecutorSocket, C> adopt) {
        this.address = address;
        this.adopt = adopt;
        socket = first;
        latest = liveOn(first);
        current = CompletableFuture.completedFuture(latest);
    }

    /** The newest connection, even if it has been lost since. */
    C latest() {
        return latest;
    }

    /** Callers that find it lost share one attempt, which outlives any one's deadline. */
    C live(Deadline deadline) {
        return deadline.await(attempt(), "connecting to " + address.label() + " again");
    }

    @Override
    public synchronized void close() {
        closing.cancel();
        var _ = current.thenAccept(_ -> socket.drop("the session ended"));
    }

    private synchronized CompletableFuture<C> attempt() {
        if (closing.reason().isPresent()) {
            throw address.lost("the session ended");
        }
        if (current.isCompletedExceptionally()
                || (current.isDone() && socket.lost().isDone())) {
            current = CompletableFuture.supplyAsync(
                    () -> liveOn(ExecutorSocket.open(address, Deadline.after(address.connectLimit(), closing))),
                    Thread::startVirtualThread);
        }
        return current;
    }

    private C liveOn(ExecutorSocket opened) {
        try {
            latest = adopt.apply(opened);
            socket = opened;
            return latest;
        } catch (RuntimeException e) {
            opened.drop("it was refused");
            throw e;
        }
    }
}
