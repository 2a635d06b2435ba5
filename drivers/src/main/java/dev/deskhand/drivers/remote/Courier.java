package dev.deskhand.drivers.remote;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.wire.Hello;
import dev.deskhand.desktop.wire.Order;
import dev.deskhand.desktop.wire.Wire;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** Carries orders to Deskhand's executor. A read is repeated on a new connection; a deed never is. */
final class Courier implements AutoCloseable {
    /** How long the far end gets to stop a cancelled deed, and to say how far it came. */
    private static final Duration WIND_DOWN = Duration.ofSeconds(3);

    private static final Duration WATCH_LIMIT = Duration.ofSeconds(30);

    private final Line<Switchboard> line;

    Courier(Address address, Socket first) {
        line = new Line<>(
                address,
                first,
                socket -> new Switchboard(
                        socket,
                        socket.hello()
                                .orElseThrow(() -> new Failure(
                                        Code.PROTOCOL_ERROR,
                                        address.label() + " is no longer Deskhand's executor",
                                        "start a new session"))));
    }

    /** The executor that answers now. */
    Hello hello(Deadline deadline) {
        return line.live(deadline).state().hello();
    }

    /** Connects if need be; the result completes when that connection is lost. */
    CompletableFuture<String> connection(Deadline deadline) {
        return line.live(deadline).socket().lost();
    }

    <R> R ask(Order<R> order, Deadline deadline) {
        deadline.check("asking " + line.label());
        if (order instanceof Order.Deed) {
            return perform(order, deadline);
        }
        Object answer = read(order, deadline);
        return valueOf(answer instanceof String ? read(order, deadline) : answer, order);
    }

    /** Completes at the next change after this returns, or when the connection is lost. */
    CompletableFuture<?> next(Order.Topic topic, Deadline deadline) {
        Switchboard.Watch watch = line.live(deadline).state().watch(topic, WATCH_LIMIT);
        Object answer = deadline.await(watch.setting().answer(), "asking " + line.label());
        if (!(answer instanceof JsonNode message && Socket.succeeded(message))) {
            watch.change().complete(true);
            if (answer instanceof JsonNode refusal) {
                var _ = valueOf(refusal, new Order.Watch(topic));
            }
        }
        return watch.change();
    }

    long deeds() {
        return line.deeds();
    }

    @Override
    public void close() {
        line.close();
    }

    private Object read(Order<?> order, Deadline deadline) {
        Switchboard board = line.live(deadline).state();
        Switchboard.Sent sent = board.send(order, deadline.remaining());
        try {
            return deadline.await(sent.answer(), "waiting for " + line.label());
        } finally {
            if (sent.answer().complete("it was given up")) {
                board.cancel(sent);
            }
        }
    }

    private <R> R perform(Order<R> order, Deadline deadline) {
        Line.Live<Switchboard> live = line.live(deadline);
        Switchboard.Sent sent = live.state().send(order, deadline.remaining());
        line.noteDeed();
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
            throw line.unanswered(cause);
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
    private <R> R valueOf(Object answer, Order<R> order) {
        return switch (answer) {
            case JsonNode message -> Wire.valueIn(message, order);
            case byte[] picture when order instanceof Order.Photograph -> (R) Wire.printIn(picture);
            case String cause -> throw line.broken(cause);
            default -> throw line.broken("it sent a picture unasked");
        };
    }
}
