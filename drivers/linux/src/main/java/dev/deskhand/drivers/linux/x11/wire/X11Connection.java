package dev.deskhand.drivers.linux.x11.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.rpc.PendingRequests;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import dev.deskhand.drivers.linux.system.SocketSendQueue;
import dev.deskhand.drivers.linux.system.StreamSocket;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * One connection to an X server. Any thread sends; one platform thread connects, reads, completes replies and hands out
 * events. An error that answers a request without a reply is dropped: callers read effects back instead.
 */
public final class X11Connection implements AutoCloseable {
    /** The longest reply that we accept. Requests for images and properties ask for less. */
    public static final int MAX_REPLY_BYTES = 4 << 20;

    private static final String WAITING = "waiting for the X server, which does not answer";
    private static final int GET_INPUT_FOCUS = 43;
    private static final int REPLY = 1;
    private static final int GENERIC_EVENT = 35;

    /** Sequence numbers have 16 bits, so runs of requests without a reply must stay well short of that. */
    private static final int MAX_SILENT_RUN = 30_000;

    private final String name;
    private final StreamSocket socket;
    private final X11Setup setup;
    private final SocketSendQueue outgoing;
    private final PendingRequests<X11Packet> pending = new PendingRequests<>();
    private final List<Consumer<X11Packet>> listeners = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Failure> lost = new CompletableFuture<>();
    private final AtomicInteger ids = new AtomicInteger();
    private long sequence;
    private long lastAsked;

    private X11Connection(String name, StreamSocket socket, X11Setup setup) {
        this.name = name;
        this.socket = socket;
        this.setup = setup;
        outgoing = new SocketSendQueue(socket);
    }

    public static X11Connection open(X11Endpoint endpoint, Deadline deadline) {
        var opened = new CompletableFuture<X11Connection>();
        var dialled = new CompletableFuture<StreamSocket>();
        Thread.ofPlatform().daemon().name("x11").start(() -> serve(endpoint, dialled, opened));
        try {
            return deadline.await(opened, WAITING);
        } catch (RuntimeException e) {
            var _ = dialled.thenAccept(StreamSocket::shutdown);
            throw e;
        }
    }

    public X11Setup setup() {
        return setup;
    }

    public boolean passesDescriptors() {
        return socket.passesDescriptors();
    }

    /** An id for a new resource. */
    public int freshId() {
        return setup.idBase() | ((ids.incrementAndGet() * Integer.lowestOneBit(setup.idMask())) & setup.idMask());
    }

    /** The listener runs on the reading thread, so it may send but must not wait. */
    public Cancellation.Registration listen(Consumer<X11Packet> listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    /** Completes when the connection has ended. */
    public CompletableFuture<Failure> lost() {
        return lost;
    }

    /** Sends requests that have no reply, in one piece. */
    public synchronized void send(X11Request... requests) {
        transmit(List.of(requests));
        if (sequence - lastAsked > MAX_SILENT_RUN) {
            var _ = ask(new X11Request(GET_INPUT_FOCUS, 0));
        }
    }

    /** Completes with the reply or the error, or exceptionally when the connection is lost. */
    public CompletableFuture<X11Packet> ask(X11Request question) {
        return ask(List.of(), question);
    }

    /** Sends requests that have no reply and then a question, in one piece. */
    public synchronized CompletableFuture<X11Packet> ask(List<X11Request> first, X11Request question) {
        var all = new ArrayList<>(first);
        all.add(question);
        CompletableFuture<X11Packet> reply = pending.open(sequence + all.size()).reply();
        transmit(all);
        lastAsked = sequence;
        return reply;
    }

    /** The reply or the error. */
    public static X11Packet await(CompletableFuture<X11Packet> reply, Deadline deadline) {
        // When something else has used up the time, the server is not to blame.
        boolean hadTime = deadline.remaining().compareTo(deadline.limit().dividedBy(10)) > 0;
        return deadline.await(reply, hadTime ? WAITING : "working on the desktop");
    }

    /** The reply or the error. */
    public X11Packet answerOrError(X11Request question, Deadline deadline) {
        return await(ask(question), deadline);
    }

    /** The reply to a question that a sound server never refuses. */
    public X11Packet answer(X11Request question, Deadline deadline) {
        return granted(await(ask(question), deadline));
    }

    public static X11Packet granted(X11Packet reply) {
        if (reply.isError()) {
            throw X11Packet.malformed("error " + reply.u8(1) + " for request " + reply.u8(10) + "." + reply.u16(8));
        }
        return reply;
    }

    /** Returns once the server has carried out these requests and all before them. */
    public void sync(List<X11Request> requests, Deadline deadline) {
        await(ask(requests, new X11Request(GET_INPUT_FOCUS, 0)), deadline);
    }

    /** Sends a request with a descriptor, or returns false if the connection cannot carry one now. */
    public synchronized boolean pass(X11Request request, FileDescriptorHandle descriptor) {
        boolean sent = outgoing.trySend(request.encode(), descriptor);
        sequence += sent ? 1 : 0;
        return sent;
    }

    @Override
    public void close() {
        socket.shutdown();
    }

    private void transmit(List<X11Request> requests) {
        var bytes = new ByteArrayOutputStream();
        requests.forEach(request -> bytes.writeBytes(request.encode()));
        sequence += requests.size();
        if (bytes.size() > 0 && !lost.isDone()) {
            outgoing.send(bytes.toByteArray());
        }
    }

    private static void serve(
            X11Endpoint endpoint, CompletableFuture<StreamSocket> dialled, CompletableFuture<X11Connection> opened) {
        try (StreamSocket socket = endpoint.socket().connect()) {
            dialled.complete(socket);
            var connection = new X11Connection(endpoint.name(), socket, greet(socket, endpoint));
            opened.complete(connection);
            connection.readUntilLost();
        } catch (IOException e) {
            opened.completeExceptionally(new Failure(
                    Code.NO_DISPLAY,
                    "cannot reach " + endpoint.name() + ": " + e.getMessage(),
                    "check DISPLAY, or start a sandbox with computer_start image \"desktop\"",
                    e));
        } catch (RuntimeException e) {
            opened.completeExceptionally(e);
        }
    }

    private static X11Setup greet(StreamSocket socket, X11Endpoint endpoint) throws IOException {
        byte[] cookie = endpoint.cookie().get();
        byte[] scheme = cookie.length == 0 ? cookie : Xauthority.SCHEME.getBytes(ISO_8859_1);
        byte[] hello = new X11Request('l', 0)
                .u16(0, scheme.length, cookie.length, 0)
                .padded(scheme)
                .padded(cookie)
                .encode();
        // Where a request has its length, the greeting has the protocol's version.
        hello[2] = 11;
        hello[3] = 0;
        socket.send(hello, 0, null);
        byte[] head = socket.readBytes(8);
        byte[] body = socket.readBytes(4 * new X11Packet(head).u16(6));
        if (head[0] != 1) {
            String reason = new String(body, ISO_8859_1).replace('\0', ' ').strip();
            throw new Failure(
                    Code.PERMISSION_DENIED,
                    endpoint.name() + " turned us away: " + Texts.cut(Texts.oneLine(reason), 200),
                    "set XAUTHORITY to the login's cookie file in the environment that starts Deskhand");
        }
        return X11Setup.parse(new X11Packet(body), endpoint.screen());
    }

    private void readUntilLost() {
        try {
            long answered = 0;
            while (true) {
                X11Packet packet = readPacket();
                if (packet.u8(0) > REPLY) {
                    listeners.forEach(listener -> listener.accept(packet));
                } else {
                    answered += (packet.u16(2) - answered) & 0xFFFF;
                    pending.complete(answered, packet);
                }
            }
        } catch (IOException | RuntimeException e) {
            var failure = new Failure(
                    Code.DISPLAY_LOST,
                    "the connection to " + name + " broke: " + e.getMessage(),
                    "try again once the server is back; the next call reconnects",
                    e);
            lost.complete(failure);
            pending.close(failure);
        }
    }

    private X11Packet readPacket() throws IOException {
        byte[] bytes = socket.readBytes(X11Packet.HEAD);
        var head = new X11Packet(bytes);
        long more = bytes[0] == REPLY || bytes[0] == GENERIC_EVENT ? 4 * Integer.toUnsignedLong(head.i32(4)) : 0;
        if (more == 0) {
            return head;
        }
        if (more > MAX_REPLY_BYTES) {
            throw new IOException("it announced a reply of " + more + " bytes");
        }
        bytes = Arrays.copyOf(bytes, X11Packet.HEAD + (int) more);
        socket.read(bytes, X11Packet.HEAD, bytes.length);
        return new X11Packet(bytes);
    }
}
