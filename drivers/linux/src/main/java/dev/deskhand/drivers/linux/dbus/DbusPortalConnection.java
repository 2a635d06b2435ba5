package dev.deskhand.drivers.linux.dbus;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import dev.deskhand.drivers.linux.system.StreamSocket;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.freedesktop.dbus.messages.MessageFactory;
import org.freedesktop.dbus.messages.constants.Endian;
import org.slf4j.LoggerFactory;

/** A connection to the user's own bus that, unlike a {@link DbusConnection}, reads signals and takes descriptors. */
public final class DbusPortalConnection implements AutoCloseable {
    /** {@code arguments} has one item for each. */
    public record Signal(String sender, String path, String member, DbusValue arguments) {}

    /**
     * What came back for a call.
     *
     * @param error the error's name and words; empty if there was none
     * @param descriptors which the receiver must close
     */
    public record Reply(String sender, String error, DbusValue arguments, List<FileDescriptorHandle> descriptors) {}

    private static final int MOST_BYTES = 1 << 20;
    private static final int FIXED_BYTES = 16;
    private static final int SIGNAL = 4;
    private static final int PATH = 1;
    private static final int MEMBER = 3;
    private static final int ERROR_NAME = 4;
    private static final int REPLY_SERIAL = 5;
    private static final int SENDER = 7;
    private static final int SIGNATURE = 8;
    private static final int UNIX_FDS = 9;
    private static final Reply LOST = new Reply("", "the session bus has gone", DbusValue.NONE, List.of());

    private final StreamSocket socket;
    private final Consumer<Signal> listener;
    private final MessageFactory messages = new MessageFactory(Endian.LITTLE);
    private final Map<Long, CompletableFuture<Reply>> waiting = new ConcurrentHashMap<>();
    private final CompletableFuture<Boolean> greeted = new CompletableFuture<>();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private String name = "";

    private DbusPortalConnection(StreamSocket socket, Consumer<Signal> listener) {
        this.socket = socket;
        this.listener = listener;
    }

    /** The listener must not block. */
    public static DbusPortalConnection open(String address, Consumer<Signal> listener, Deadline deadline)
            throws IOException {
        var bus = new DbusPortalConnection(StreamSocket.receivingDescriptors(DbusSockets.pathIn(address)), listener);
        Thread.ofPlatform().daemon().name("dbus-conversation").start(bus::listen);
        try {
            deadline.await(bus.greeted, "waiting for the session bus");
            bus.name = bus.call(DbusCall.toBus("Hello"), deadline)
                    .arguments()
                    .at(0)
                    .text();
            if (bus.name.isEmpty()) {
                throw new IOException("it refused this user");
            }
            return bus;
        } catch (IOException | Failure e) {
            bus.close();
            throw e;
        }
    }

    /** Our name on the bus, such as {@code :1.42}. */
    public String name() {
        return name;
    }

    public Reply call(DbusCall request, Deadline deadline) {
        var bytes = new ByteArrayOutputStream();
        long serial = request.marshal(messages, bytes);
        var reply = new CompletableFuture<Reply>();
        waiting.put(serial, reply);
        try {
            write(bytes.toByteArray());
            return closed.isDone() ? LOST : deadline.await(reply, "waiting for " + request.member());
        } finally {
            waiting.remove(serial);
        }
    }

    /** Completes when the connection ends. */
    public CompletableFuture<?> closed() {
        return closed;
    }

    @Override
    public void close() {
        closed.complete(true);
        greeted.complete(true);
        waiting.values().forEach(reply -> reply.complete(LOST));
        socket.shutdown();
    }

    private void write(byte[] bytes) {
        try {
            if (socket.send(bytes, 0, null) < bytes.length) {
                close();
            }
        } catch (IOException _) {
            close();
        }
    }

    private void listen() {
        try (socket) {
            if (say("\0AUTH EXTERNAL").startsWith("DATA")) {
                say("DATA");
            }
            if (say("NEGOTIATE_UNIX_FD").startsWith("AGREE")) {
                write("BEGIN\r\n".getBytes(US_ASCII));
                greeted.complete(true);
                while (!closed.isDone()) {
                    receive();
                }
            }
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(DbusPortalConnection.class).debug("The session bus has gone", e);
        } finally {
            close();
        }
    }

    private String say(String line) throws IOException {
        write((line + "\r\n").getBytes(US_ASCII));
        byte[] answer = new byte[512];
        int length = 0;
        do {
            socket.read(answer, length, ++length);
        } while (answer[length - 1] != '\n');
        return new String(answer, 0, length, US_ASCII);
    }

    private void receive() throws IOException {
        byte[] start = new byte[FIXED_BYTES];
        socket.read(start, 0, FIXED_BYTES);
        ByteOrder order = start[0] == 'B' ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        var sizes = ByteBuffer.wrap(start).order(order);
        int bodyStart = FIXED_BYTES + ((Objects.checkIndex(sizes.getInt(12), MOST_BYTES) + 7) & ~7);
        byte[] message = Arrays.copyOf(start, bodyStart + Objects.checkIndex(sizes.getInt(4), MOST_BYTES));
        socket.read(message, FIXED_BYTES, message.length);
        var header = new HashMap<Integer, DbusValue>();
        new DbusValue(new DbusDecoder(message, order, 12).first("a(yv)"))
                .items()
                .forEach(field -> header.put((int) field.at(0).number(), field.at(1)));
        IntFunction<DbusValue> field = number -> header.getOrDefault(number, DbusValue.NONE);
        var arguments = new DbusValue(new DbusDecoder(message, order, bodyStart)
                .first("(" + field.apply(SIGNATURE).text() + ")"));
        List<FileDescriptorHandle> descriptors = LongStream.range(
                        0, field.apply(UNIX_FDS).number())
                .mapToObj(_ -> socket.takeDescriptor())
                .toList();
        String sender = field.apply(SENDER).text();
        String error = field.apply(ERROR_NAME).isPresent()
                ? field.apply(ERROR_NAME).text() + ": " + arguments.at(0).text()
                : "";
        CompletableFuture<Reply> asker = waiting.get(field.apply(REPLY_SERIAL).number());
        if (asker == null || !asker.complete(new Reply(sender, error, arguments, descriptors))) {
            descriptors.forEach(FileDescriptorHandle::close);
        }
        if (start[1] == SIGNAL) {
            listener.accept(new Signal(
                    sender, field.apply(PATH).text(), field.apply(MEMBER).text(), arguments));
        }
    }
}
