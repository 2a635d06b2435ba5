package dev.deskhand.drivers.linux.dbus;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.rpc.PendingRequests;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import dev.deskhand.drivers.linux.system.StreamSocket;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.freedesktop.dbus.messages.MessageFactory;
import org.freedesktop.dbus.messages.constants.Endian;

/**
 * One connection, to a bus or straight to a program. Sending never blocks, however stuck the peer is. The message of an
 * exception from connecting is a clause about "it".
 */
public final class DbusConnection implements AutoCloseable {
    private final MessageFactory messages = new MessageFactory(Endian.LITTLE);
    private final PendingRequests<DbusMessage> pending = new PendingRequests<>();
    private final CompletableFuture<DbusFraming> authenticated = new CompletableFuture<>();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final Consumer<DbusMessage> onSignal;
    private volatile String name = "";

    private DbusConnection(Consumer<DbusMessage> onSignal) {
        this.onSignal = onSignal;
    }

    /** Connects to a program's own socket. */
    public static DbusConnection toPeer(DbusSockets sockets, String address, Deadline deadline) throws IOException {
        return new DbusConnection(_ -> {}).open(sockets, address, false, deadline);
    }

    /** Connects to a bus and joins it. {@code onSignal} must not block. */
    public static DbusConnection toBus(
            DbusSockets sockets, String address, Consumer<DbusMessage> onSignal, Deadline deadline) throws IOException {
        return new DbusConnection(onSignal)
                .open(sockets, address, false, deadline)
                .join(deadline);
    }

    /** The same for a bus of this user, whose answers may bring descriptors. */
    public static DbusConnection toTrustedBus(String address, Consumer<DbusMessage> onSignal, Deadline deadline)
            throws IOException {
        return new DbusConnection(onSignal)
                .open(StreamSocket::unix, address, true, deadline)
                .join(deadline);
    }

    /** Our name on the bus, such as {@code :1.42}. */
    public String name() {
        return name;
    }

    /** The answer, which is never an exception. */
    public CompletableFuture<DbusMessage> send(DbusCall call) {
        return sendAll(List.of(call)).getFirst().exceptionally(_ -> DbusMessage.LOST);
    }

    /** Sends a call and waits for its answer. */
    public DbusMessage call(DbusCall call, Deadline deadline, String activity) {
        CompletableFuture<DbusMessage> answer = sendAll(List.of(call)).getFirst();
        try {
            if (!deadline.completes(answer)) {
                throw deadline.timeout(activity);
            }
            return answerIn(answer);
        } finally {
            answer.cancel(false);
        }
    }

    public boolean isOpen() {
        return !closed.isDone();
    }

    /** Completes when the connection ends. */
    public CompletableFuture<?> closed() {
        return closed;
    }

    @Override
    public void close() {
        closed.complete(true);
        pending.close(new IllegalStateException("the connection has ended"));
    }

    /** Sends the calls in one write. Cancelling an answer forgets its call; {@link #answerIn} reads one that is done. */
    List<CompletableFuture<DbusMessage>> sendAll(List<DbusCall> calls) {
        var bytes = new ByteArrayOutputStream(calls.size() * 256);
        var answers = new ArrayList<CompletableFuture<DbusMessage>>(calls.size());
        for (DbusCall call : calls) {
            answers.add(pending.open(call.marshal(messages, bytes)).reply());
        }
        authenticated.join().write(bytes.toByteArray());
        return answers;
    }

    static DbusMessage answerIn(CompletableFuture<DbusMessage> done) {
        return done.isCompletedExceptionally() ? DbusMessage.LOST : done.join();
    }

    private DbusConnection open(DbusSockets sockets, String address, boolean takesDescriptors, Deadline deadline)
            throws IOException {
        Thread.ofPlatform().daemon().name("dbus").start(() -> serve(sockets, address, takesDescriptors));
        awaitOrClose(authenticated, deadline);
        if (authenticated.isCompletedExceptionally()) {
            throw new IOException(authenticated.exceptionNow().getMessage(), authenticated.exceptionNow());
        }
        return this;
    }

    private DbusConnection join(Deadline deadline) throws IOException {
        CompletableFuture<DbusMessage> hello = send(DbusCall.toBus("Hello"));
        awaitOrClose(hello, deadline);
        name = hello.join().value().text();
        if (name.isEmpty()) {
            close();
            throw new IOException("it closed the connection");
        }
        return this;
    }

    private void awaitOrClose(CompletableFuture<?> step, Deadline deadline) throws IOException {
        try {
            if (!deadline.completes(step)) {
                throw new SocketTimeoutException("it does not answer");
            }
        } catch (IOException | Failure e) {
            close();
            throw e;
        }
    }

    private void serve(DbusSockets sockets, String address, boolean takesDescriptors) {
        try (StreamSocket socket = sockets.connect(DbusSockets.pathIn(address))) {
            var _ = closed.thenRun(socket::shutdown);
            var framing = new DbusFraming(socket, takesDescriptors);
            framing.authenticate();
            authenticated.complete(framing);
            while (isOpen()) {
                dispatch(framing.next());
            }
        } catch (IOException | RuntimeException e) {
            authenticated.completeExceptionally(e);
        } finally {
            close();
        }
    }

    private void dispatch(DbusMessage message) {
        int kind = message.header().kind();
        boolean answer = kind == DbusHeader.RETURN || kind == DbusHeader.ERROR;
        if (!answer || !pending.complete(message.header().replyTo(), message)) {
            message.descriptors().forEach(FileDescriptorHandle::close);
        }
        if (kind == DbusHeader.SIGNAL) {
            onSignal.accept(message);
        }
    }
}
