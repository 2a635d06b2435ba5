package dev.deskhand.drivers.remote;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The connection to one executor, made again whenever it is needed and has been lost. */
final class ReconnectingSocket<C> implements AutoCloseable {
    /** One connection with what its dialect keeps for it. */
    record Live<C>(ExecutorSocket socket, C state) {}

    private final ExecutorAddress address;
    private final Function<ExecutorSocket, C> adopt;
    private final Cancellation closing = new Cancellation();

    private CompletableFuture<Live<C>> current;
    private volatile C latest;

    /** {@code adopt} may refuse a connection by throwing. */
    ReconnectingSocket(ExecutorAddress address, ExecutorSocket first, Function<ExecutorSocket, C> adopt) {
        this.address = address;
        this.adopt = adopt;
        Live<C> live = liveOn(first);
        latest = live.state();
        current = CompletableFuture.completedFuture(live);
    }

    String label() {
        return address.label();
    }

    /** What the newest connection keeps, even if it has been lost since. */
    C latest() {
        return latest;
    }

    /** Callers that find it lost share one attempt, which outlives any one's deadline. */
    Live<C> live(Deadline deadline) {
        return deadline.await(attempt(), "connecting to " + address.label() + " again");
    }

    /** A failure for input whose reply never came. */
    Failure unanswered(String cause) {
        return new Failure(
                Code.EFFECT_UNKNOWN,
                "the input was sent to " + label() + ", but then " + cause,
                "look at the screen before repeating it");
    }

    Failure broken(String cause) {
        return address.lost(cause);
    }

    @Override
    public synchronized void close() {
        closing.cancel();
        var _ = current.thenAccept(live -> live.socket().drop("the session ended"));
    }

    private synchronized CompletableFuture<Live<C>> attempt() {
        if (closing.reason().isPresent()) {
            throw broken("the session ended");
        }
        if (current.isCompletedExceptionally()
                || (current.isDone() && current.join().socket().lost().isDone())) {
            current = CompletableFuture.supplyAsync(
                    () -> liveOn(ExecutorSocket.open(address, Deadline.after(address.connectLimit(), closing))),
                    Thread::startVirtualThread);
        }
        return current;
    }

    private Live<C> liveOn(ExecutorSocket socket) {
        try {
            latest = adopt.apply(socket);
            return new Live<>(socket, latest);
        } catch (RuntimeException e) {
            socket.drop("it was refused");
            throw e;
        }
    }
}
