package dev.deskhand.drivers.remote;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Carries commands to cua's computer-server, one at a time, since its replies have no ids. */
final class CuaServerClient implements AutoCloseable {
    private static final Duration CLEAN_UP = Duration.ofSeconds(3);

    /** One of cua's commands. */
    record Command(String name, Map<String, ?> params) {}

    final AtomicLong mutationsSent = new AtomicLong();

    private final ExecutorAddress address;
    private final ReconnectingSocket<ExecutorSocket> connection;
    private CompletableFuture<?> turn = CompletableFuture.completedFuture(true);

    /** That server keeps keys down when its client goes, so releases that did not get through are sent first next time. */
    private final List<Command> owed = new CopyOnWriteArrayList<>();

    CuaServerClient(ExecutorAddress address, ExecutorSocket first) {
        this.address = address;
        connection = new ReconnectingSocket<>(address, first, socket -> socket);
    }

    /** Asks for something that changes nothing, a second time if the connection turns out to be lost. */
    JsonNode read(String name, Deadline deadline) {
        var command = new Command(name, Map.of());
        return inTurn(deadline, () -> {
            Optional<JsonNode> reply = attempt(command, connection.live(deadline), deadline);
            if (reply.isEmpty()) {
                deadline.check("waiting for " + address);
                ExecutorSocket again = connection.live(deadline);
                return attempt(command, again, deadline)
                        .orElseThrow(() -> address.lost(again.lost().join()));
            }
            return reply.get();
        });
    }

    /** Sends input once. That server cannot stop a command, so a cancellation only gives up the wait, after a moment. */
    void send(Command command, Deadline deadline) {
        var _ = inTurn(deadline, () -> {
            ExecutorSocket socket = readyToSend(deadline);
            mutationsSent.incrementAndGet();
            var late = new Cancellation();
            try (var _ = deadline.cancellation()
                    .onCancel(() -> CompletableFuture.delayedExecutor(CLEAN_UP.toMillis(), TimeUnit.MILLISECONDS)
                            .execute(late::cancel))) {
                return attempt(command, socket, deadline.cancelledBy(late))
                        .orElseThrow(() -> address.unanswered(socket.lost().join()));
            } catch (Failure failure) {
                throw failure.code() == Code.CANCELLED
                        ? address.unanswered("the call was stopped before it answered")
                        : failure;
            }
        });
    }

    @Override
    public void close() {
        connection.close();
    }

    /** Sends a release in time of its own. One that does not get through is owed. */
    void release(Command release) {
        try {
            send(release, Deadline.after(CLEAN_UP));
        } catch (Failure failure) {
            owed.add(release);
            throw address.unanswered("a key or a button could not be released");
        }
    }

    private ExecutorSocket readyToSend(Deadline deadline) {
        try {
            ExecutorSocket socket = connection.live(deadline);
            for (Command release : List.copyOf(owed)) {
                var _ = socket.command(release.name, release.params, deadline)
                        .orElseThrow(() -> address.lost(socket.lost().join()));
                owed.remove(release);
            }
            deadline.check("waiting for " + address);
            return socket;
        } catch (Failure failure) {
            throw failure.withSent(Failure.Sent.NOTHING);
        }
    }

    private Optional<JsonNode> attempt(Command command, ExecutorSocket socket, Deadline deadline) {
        Optional<JsonNode> reply = socket.command(command.name, command.params, deadline);
        if (reply.isPresent() && !ExecutorSocket.succeeded(reply.get())) {
            Code code = ExecutorSocket.isUnknown(reply.get()) ? Code.NOT_SUPPORTED : Code.REMOTE_REFUSED;
            String words = command.name.equals("type_text") ? "" : ", saying " + ExecutorSocket.wordsOf(reply.get());
            throw new Failure(
                    code, address + " refused " + command.name + words, "look at the screen, then try another way");
        }
        return reply;
    }

    private JsonNode inTurn(Deadline deadline, Supplier<JsonNode> work) {
        var done = new CompletableFuture<Boolean>();
        CompletableFuture<?> ahead;
        synchronized (this) {
            ahead = turn;
            turn = CompletableFuture.allOf(ahead, done);
        }
        try {
            deadline.await(ahead, "waiting for an earlier command to " + address);
            return work.get();
        } finally {
            done.complete(true);
        }
    }
}
