package dev.deskhand.drivers.linux.dbus;

import dev.deskhand.core.time.Deadline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.freedesktop.dbus.messages.MessageFactory;
import org.freedesktop.dbus.messages.constants.Endian;

/** One connection, to a bus or straight to a program. Sending never blocks, however stuck the peer is. */
public final class DbusConnection implements AutoCloseable {
    private static final int MOST_UNSENT = 10_000;

    private final MessageFactory messages = new MessageFactory(Endian.LITTLE);
    private final Map<Long, CompletableFuture<DbusMessage>> waiting = new ConcurrentHashMap<>();
    private final BlockingQueue<byte[]> unsent = new LinkedBlockingQueue<>(MOST_UNSENT);
    private final CompletableFuture<Optional<String>> greeted = new CompletableFuture<>();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final Runnable onSignal;

    private DbusConnection(Runnable onSignal) {
        this.onSignal = onSignal;
    }

    /** Connects to a program's own socket. The exception's message is a clause about "it". */
    public static DbusConnection toPeer(DbusSockets sockets, String address, Deadline deadline) throws IOException {
        return open(sockets, address, () -> {}, deadline);
    }

    /** Connects to a bus and joins it. {@code onSignal} must not block. */
    public static DbusConnection toBus(DbusSockets sockets, String address, Runnable onSignal, Deadline deadline)
            throws IOException {
        DbusConnection link = open(sockets, address, onSignal, deadline);
        var hello = link.send(DbusCall.toBus("Hello"));
        link.awaitOrClose(hello, deadline);
        if (!hello.join().ok()) {
            link.close();
            throw new IOException("it closed the connection");
        }
        return link;
    }

    private static DbusConnection open(DbusSockets sockets, String address, Runnable onSignal, Deadline deadline)
            throws IOException {
        var link = new DbusConnection(onSignal);
        link.start("dbus-reader", () -> link.serve(sockets, address));
        link.awaitOrClose(link.greeted, deadline);
        Optional<String> trouble = link.greeted.join();
        if (trouble.isPresent()) {
            throw new IOException(trouble.get());
        }
        return link;
    }

    /** The answer, which is never an exception. Cancelling it forgets the call. */
    public CompletableFuture<DbusMessage> send(DbusCall request) {
        return send(List.of(request)).getFirst();
    }

    /** Sends the calls in one write. */
    public List<CompletableFuture<DbusMessage>> send(List<DbusCall> requests) {
        var bytes = new ByteArrayOutputStream(requests.size() * 256);
        var answers = new ArrayList<CompletableFuture<DbusMessage>>(requests.size());
        for (DbusCall request : requests) {
            long serial = request.marshal(messages, bytes);
            var answer = new CompletableFuture<DbusMessage>();
            waiting.put(serial, answer);
            var _ = answer.whenComplete((_, _) -> waiting.remove(serial));
            answers.add(answer);
        }
        if (!unsent.offer(bytes.toByteArray()) || !isOpen()) {
            close();
        }
        return answers;
    }

    /** Sends a call and waits for its answer. */
    public DbusMessage call(DbusCall request, Deadline deadline, String activity) {
        var answer = send(request);
        try {
            return deadline.await(answer, activity);
        } finally {
            answer.cancel(false);
        }
    }

    public boolean isOpen() {
        return !closed.isDone();
    }

    @Override
    public void close() {
        closed.complete(true);
        waiting.values().forEach(answer -> answer.complete(DbusMessage.LOST));
    }

    private void awaitOrClose(CompletableFuture<?> step, Deadline deadline) throws IOException {
        boolean done = false;
        try {
            done = deadline.completes(step);
        } finally {
            if (!done) {
                close();
            }
        }
        if (!done) {
            throw new SocketTimeoutException("it does not answer");
        }
    }

    /** Interrupting a thread that is blocked on a channel closes the channel, which is how closing ends both. */
    private void start(String name, Runnable work) {
        Thread thread = Thread.ofPlatform().daemon().name(name).start(work);
        var _ = closed.thenRun(thread::interrupt);
    }

    private void serve(DbusSockets sockets, String address) {
        try (SocketChannel channel = sockets.connectToAddress(address)) {
            var wire = new DbusFraming(channel);
            wire.authenticate();
            start("dbus-writer", () -> write(wire));
            greeted.complete(Optional.empty());
            while (isOpen()) {
                DbusMessage answer = wire.nextAnswer(onSignal);
                var asker = waiting.get(answer.call);
                if (asker != null) {
                    asker.complete(answer);
                }
            }
        } catch (IOException | RuntimeException e) {
            greeted.complete(Optional.of(String.valueOf(e.getMessage())));
        } finally {
            close();
        }
    }

    private void write(DbusFraming wire) {
        try {
            while (isOpen()) {
                wire.write(unsent.take());
            }
        } catch (IOException | InterruptedException _) {
            close();
        }
    }
}
