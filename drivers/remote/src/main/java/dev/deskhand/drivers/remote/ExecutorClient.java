package dev.deskhand.drivers.remote;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.rpc.PendingRequests;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.wire.ExecutorHello;
import dev.deskhand.desktop.wire.ExecutorProtocol;
import dev.deskhand.desktop.wire.ExecutorRequest;
import dev.deskhand.drivers.remote.ExecutorConnection.Answer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.databind.JsonNode;

/** Carries requests to Deskhand's executor. A read is repeated on a new connection; a mutation never is. */
final class ExecutorClient implements AutoCloseable {
    /** How long the far end gets to stop a cancelled mutation, and to say how far it came. */
    private static final Duration WIND_DOWN = Duration.ofSeconds(3);

    private static final Duration WATCH_LIMIT = Duration.ofSeconds(30);

    final AtomicLong mutationsSent = new AtomicLong();

    private final ExecutorAddress address;
    private final ReconnectingSocket<ExecutorConnection> connection;

    ExecutorClient(ExecutorAddress address, ExecutorSocket first) {
        this.address = address;
        connection = new ReconnectingSocket<>(address, first, socket -> new ExecutorConnection(address, socket));
    }

    /** The executor that answers now. */
    ExecutorHello hello(Deadline deadline) {
        return connection.live(deadline).hello;
    }

    /** The executor that answered last, which after a restart may serve another kind of desktop than the first did. */
    ExecutorHello latestHello() {
        return connection.latest().hello;
    }

    /** Connects if need be; the result completes when that connection is lost. */
    CompletableFuture<String> connection(Deadline deadline) {
        return connection.live(deadline).socket.lost();
    }

    <R> R ask(ExecutorRequest<R> request, Deadline deadline) {
        if (request instanceof ExecutorRequest.Mutation) {
            return mutate(request, deadline);
        }
        ExecutorConnection first = connect(deadline);
        try {
            return read(request, first, deadline);
        } catch (Failure failure) {
            if (failure.code() != Code.REMOTE_UNREACHABLE) {
                throw failure;
            }
            return read(request, connect(deadline), deadline);
        }
    }

    /** Completes at the next change after this returns, or when the connection is lost. */
    CompletableFuture<?> next(ExecutorRequest.Topic topic, Deadline deadline) {
        ExecutorConnection.Watch watch = connection.live(deadline).watch(topic, WATCH_LIMIT);
        if (!deadline.completes(watch.setting())) {
            throw deadline.timeout("asking " + address);
        }
        try {
            var _ = valueOf(deadline.await(watch.setting(), "asking " + address), new ExecutorRequest.Watch(topic));
        } catch (Failure refused) {
            watch.change().complete(true);
            if (!watch.setting().isCompletedExceptionally()) {
                throw refused;
            }
        }
        return watch.change();
    }

    @Override
    public void close() {
        connection.close();
    }

    private <R> R read(ExecutorRequest<R> request, ExecutorConnection over, Deadline deadline) {
        PendingRequests.Pending<Answer> sent = over.send(request, deadline.remaining());
        try {
            return valueOf(sent.await(deadline, "waiting for " + address), request);
        } finally {
            if (sent.reply().isCancelled()) {
                over.cancel(sent);
            }
        }
    }

    private ExecutorConnection connect(Deadline deadline) {
        deadline.check("asking " + address);
        return connection.live(deadline);
    }

    private <R> R mutate(ExecutorRequest<R> request, Deadline deadline) {
        ExecutorConnection live;
        try {
            live = connect(deadline);
        } catch (Failure failure) {
            throw failure.withSent(Failure.Sent.NOTHING);
        }
        PendingRequests.Pending<Answer> sent = live.send(request, deadline.remaining());
        mutationsSent.incrementAndGet();
        Failure stopped = null;
        try {
            var _ = deadline.completes(sent.reply());
        } catch (Failure cancelled) {
            stopped = cancelled;
            live.cancel(sent);
        }
        if (!Deadline.after(WIND_DOWN).completes(sent.reply())) {
            // Later input must not run beside it, and the executor cancels all that a lost client asked for.
            live.socket.drop("it did not answer in time");
        }
        if (sent.reply().state() != Future.State.SUCCESS) {
            throw address.unanswered(live.socket.lost().join());
        }
        try {
            return valueOf(sent.reply().join(), request);
        } catch (Failure far) {
            throw stopped != null && far.code() == Code.CANCELLED
                    ? withProgress(stopped.withSent(far.sent()), far)
                    : far;
        }
    }

    /** The far end knows only that it was cancelled, and we only why. */
    private static Failure withProgress(Failure why, Failure far) {
        Object sent = far.details().get("characters_sent");
        return sent == null ? why : why.noting(sent + " characters were sent").with("characters_sent", sent);
    }

    @SuppressWarnings("unchecked") // A capture's answer is an image.
    private <R> R valueOf(Answer answer, ExecutorRequest<R> request) {
        return switch (answer) {
            case Answer.Message(JsonNode json) -> ExecutorProtocol.valueIn(json, request);
            case Answer.Image(byte[] bytes)
            when request instanceof ExecutorRequest.CaptureImage -> (R) ExecutorProtocol.imageIn(bytes);
            case Answer.Image _ -> throw address.lost("it sent a picture unasked");
        };
    }
}
