package dev.deskhand.drivers.remote;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.wire.ExecutorHello;
import dev.deskhand.desktop.wire.ExecutorProtocol;
import dev.deskhand.desktop.wire.ExecutorRequest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** Carries orders to Deskhand's executor. A read is repeated on a new connection; a deed never is. */
final class ExecutorClient implements AutoCloseable {
    /** How long the far end gets to stop a cancelled deed, and to say how far it came. */
    private static final Duration WIND_DOWN = Duration.ofSeconds(3);

    private static final Duration WATCH_LIMIT = Duration.ofSeconds(30);

    private final ReconnectingSocket<ExecutorConnection> connection;

    ExecutorClient(ExecutorAddress address, ExecutorSocket first) {
        connection = new ReconnectingSocket<>(
                address,
                first,
                socket -> new ExecutorConnection(
                        socket,
                        socket.hello()
                                .orElseThrow(() -> new Failure(
                                        Code.PROTOCOL_ERROR,
                                        address.label() + " is no longer Deskhand's executor",
                                        "start a new session"))));
    }

    /** The executor that answers now. */
    ExecutorHello hello(Deadline deadline) {
        return connection.live(deadline).state().hello();
    }

    /** The executor that answered last, which after a restart may serve another kind of desktop than the first did. */
    ExecutorHello latestHello() {
        return connection.latest().hello();
    }

    /** Connects if need be; the result completes when that connection is lost. */
    CompletableFuture<String> connection(Deadline deadline) {
        return connection.live(deadline).socket().lost();
    }

    <R> R ask(ExecutorRequest<R> order, Deadline deadline) {
        deadline.check("asking " + connection.label());
        if (order instanceof ExecutorRequest.Mutation) {
            return perform(order, deadline);
        }
        Object answer = read(order, deadline);
        return valueOf(answer instanceof String ? read(order, deadline) : answer, order);
    }

    /** Completes at the next change after this returns, or when the connection is lost. */
    CompletableFuture<?> next(ExecutorRequest.Topic topic, Deadline deadline) {
        ExecutorConnection.Watch watch = connection.live(deadline).state().watch(topic, WATCH_LIMIT);
        Object answer = deadline.await(watch.setting().answer(), "asking " + connection.label());
        if (!(answer instanceof JsonNode message && ExecutorSocket.succeeded(message))) {
            watch.change().complete(true);
            if (answer instanceof JsonNode refusal) {
                var _ = valueOf(refusal, new ExecutorRequest.Watch(topic));
            }
        }
        return watch.change();
    }

    long mutationsSent() {
        return connection.mutationsSent();
    }

    void countMutation() {
        connection.countMutation();
    }

    @Override
    public void close() {
        connection.close();
    }

    private Object read(ExecutorRequest<?> order, Deadline deadline) {
        ExecutorConnection board = connection.live(deadline).state();
        ExecutorConnection.Sent sent = board.send(order, deadline.remaining());
        try {
            return deadline.await(sent.answer(), "waiting for " + connection.label());
        } finally {
            if (sent.answer().complete("it was given up")) {
                board.cancel(sent);
            }
        }
    }

    private <R> R perform(ExecutorRequest<R> order, Deadline deadline) {
        ReconnectingSocket.Live<ExecutorConnection> live = connection.live(deadline);
        ExecutorConnection.Sent sent = live.state().send(order, deadline.remaining());
        connection.countMutation();
        Failure stopped = null;
        try {
            var _ = deadline.completes(sent.answer());
        } catch (Failure cancelled) {
            stopped = cancelled;
            live.state().cancel(sent);
        }
        if (!Deadline.after(WIND_DOWN).completes(sent.answer())) {
            // Later input must not run beside it, and the executor cancels all that a lost client asked for.
            live.socket().drop("it did not answer in time");
        }
        if (sent.answer().join() instanceof String cause) {
            throw connection.unanswered(cause);
        }
        try {
            return valueOf(sent.answer().join(), order);
        } catch (Failure far) {
            throw stopped != null && far.code() == Code.CANCELLED ? withProgress(stopped, far) : far;
        }
    }

    /** The far end knows only that it was cancelled, and we only why. */
    private static Failure withProgress(Failure why, Failure far) {
        Object sent = far.details().get("characters_sent");
        return sent == null ? why : why.noting(sent + " characters were sent").with("characters_sent", sent);
    }

    @SuppressWarnings("unchecked") // A photograph's answer is a print.
    private <R> R valueOf(Object answer, ExecutorRequest<R> order) {
        return switch (answer) {
            case JsonNode message -> ExecutorProtocol.valueIn(message, order);
            case byte[] picture
            when order instanceof ExecutorRequest.Photograph -> (R) ExecutorProtocol.imageIn(picture);
            case String cause -> throw connection.broken(cause);
            default -> throw connection.broken("it sent a picture unasked");
        };
    }
}
