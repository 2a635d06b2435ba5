package dev.deskhand.drivers.linux.dbus;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import dev.deskhand.drivers.linux.system.SocketSendQueue;
import dev.deskhand.drivers.linux.system.StreamSocket;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;

/**
 * The bytes of one connection. The library's own transport is not used: it would offer a hostile peer the cookies in
 * the user's home, wait on a silent one for ever, and make a system call for each field of a message.
 */
final class DbusFraming {
    private static final int FIXED_BYTES = 16;
    private static final int MOST_BODY_BYTES = 64 << 20;
    private static final int MOST_HEADER_BYTES = 1 << 16;
    private static final int MOST_LINE_BYTES = 512;

    private final StreamSocket socket;
    private final SocketSendQueue outgoing;
    private final boolean takesDescriptors;

    DbusFraming(StreamSocket socket, boolean takesDescriptors) {
        this.socket = socket;
        this.takesDescriptors = takesDescriptors;
        outgoing = new SocketSendQueue(socket);
    }

    /** Claims no user id, so the peer takes the one that it sees, which in a sandbox is not ours. */
    void authenticate() throws IOException {
        String reply = say("\0AUTH EXTERNAL");
        if (reply.startsWith("DATA")) {
            reply = say("DATA");
        }
        if (!reply.startsWith("OK")) {
            throw new IOException("it refused this user");
        }
        if (takesDescriptors) {
            socket.keepDescriptors();
            if (!say("NEGOTIATE_UNIX_FD").startsWith("AGREE")) {
                throw new IOException("it passes no descriptors");
            }
        }
        write("BEGIN\r\n".getBytes(US_ASCII));
    }

    void write(byte[] bytes) {
        outgoing.send(bytes);
    }

    DbusMessage next() throws IOException {
        byte[] start = socket.readBytes(FIXED_BYTES);
        ByteOrder order = start[0] == 'B' ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        int bodyBytes = ByteBuffer.wrap(start).order(order).getInt(4);
        int headerBytes = ByteBuffer.wrap(start).order(order).getInt(12);
        if (bodyBytes < 0 || bodyBytes > MOST_BODY_BYTES || headerBytes < 0 || headerBytes > MOST_HEADER_BYTES) {
            throw new IOException("it sent an oversized message");
        }
        byte[] padded = Arrays.copyOf(start, FIXED_BYTES + ((headerBytes + 7) & ~7));
        socket.read(padded, FIXED_BYTES, padded.length);
        var header = DbusHeader.parse(padded, order);
        byte[] body = socket.readBytes(bodyBytes);
        var descriptors = new ArrayList<FileDescriptorHandle>();
        while (takesDescriptors && descriptors.size() < header.descriptors()) {
            descriptors.add(socket.takeDescriptor());
        }
        return new DbusMessage(header, body, descriptors);
    }

    private String say(String command) throws IOException {
        write((command + "\r\n").getBytes(US_ASCII));
        var line = new StringBuilder();
        for (int next = socket.readBytes(1)[0]; next != '\n'; next = socket.readBytes(1)[0]) {
            if (line.length() > MOST_LINE_BYTES) {
                throw new IOException("it does not speak D-Bus");
            }
            line.append((char) next);
        }
        return line.toString();
    }
}
