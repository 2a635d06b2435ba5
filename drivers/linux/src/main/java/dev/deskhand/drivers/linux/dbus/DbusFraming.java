package dev.deskhand.drivers.linux.dbus;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.Arrays;

/**
 * The bytes of one connection. The library's own transport is not used: it would offer a hostile peer the cookies in
 * the user's home, wait on a silent one for ever, and make a system call for each field of a message.
 */
final class DbusFraming {
    private static final int MOST_BODY_BYTES = 64 << 20;
    private static final int MOST_HEADER_BYTES = 1 << 16;
    private static final int MOST_LINE_BYTES = 512;
    private static final int RETURN = 2;
    private static final int ERROR = 3;
    private static final int SIGNAL = 4;

    private static final int ERROR_NAME = 4;
    private static final int REPLY_SERIAL = 5;
    private static final int SIGNATURE = 8;

    private final SocketChannel channel;
    private final DataInputStream in;

    DbusFraming(SocketChannel channel) {
        this.channel = channel;
        this.in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel), 1 << 16));
    }

    /** Claims no user id, so the peer takes the one that it sees, which in a sandbox is not ours. */
    void authenticate() throws IOException {
        write("\0AUTH EXTERNAL\r\n".getBytes(US_ASCII));
        String reply = line();
        if (reply.startsWith("DATA")) {
            write("DATA\r\n".getBytes(US_ASCII));
            reply = line();
        }
        if (!reply.startsWith("OK")) {
            throw new IOException("it refused this user");
        }
        write("BEGIN\r\n".getBytes(US_ASCII));
    }

    void write(byte[] bytes) throws IOException {
        for (var rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
            channel.write(rest);
        }
    }

    /** The next answer. Signals before it are announced unread, since they carry whatever a user types. */
    DbusMessage nextAnswer(Runnable onSignal) throws IOException {
        while (true) {
            byte[] start = exactly(16);
            var fields = ByteBuffer.wrap(start).order(start[0] == 'B' ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
            int bodyBytes = fields.getInt(4);
            int headerBytes = fields.getInt(12);
            if (bodyBytes < 0 || bodyBytes > MOST_BODY_BYTES || headerBytes < 0 || headerBytes > MOST_HEADER_BYTES) {
                throw new IOException("it sent an oversized message");
            }
            int padded = (headerBytes + 7) & ~7;
            if (start[1] == RETURN || start[1] == ERROR) {
                return answer(start, fields.order(), padded, bodyBytes);
            }
            in.skipNBytes((long) padded + bodyBytes);
            if (start[1] == SIGNAL) {
                onSignal.run();
            }
        }
    }

    private DbusMessage answer(byte[] start, ByteOrder order, int headerBytes, int bodyBytes) throws IOException {
        byte[] header = Arrays.copyOf(start, start.length + headerBytes);
        in.readFully(header, start.length, headerBytes);
        byte[] body = exactly(bodyBytes);
        var fields = new DbusValue(new DbusDecoder(header, order, 12).first("a(yv)"));
        long call = 0;
        String error = start[1] == ERROR ? "" : null;
        String signature = "";
        for (DbusValue field : fields.items()) {
            switch ((int) field.at(0).number()) {
                case ERROR_NAME -> error = field.at(1).text();
                case REPLY_SERIAL -> call = field.at(1).number();
                case SIGNATURE -> signature = field.at(1).text();
                default -> {}
            }
        }
        return new DbusMessage(call, error, signature, body, order);
    }

    private byte[] exactly(int count) throws IOException {
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) {
            throw new IOException("it closed the connection");
        }
        return bytes;
    }

    private String line() throws IOException {
        var line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0 || line.length() > MOST_LINE_BYTES) {
                throw new IOException("it does not speak D-Bus");
            }
            line.append((char) next);
        }
        return line.toString();
    }
}
