package dev.deskhand.core.websocket;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;

/** Reads a server's frames into whole messages, and writes a client's. */
final class WebSocketFrames {
    static final int TEXT = 1;
    static final int BINARY = 2;
    static final int CLOSE = 8;
    static final int PING = 9;
    static final int PONG = 10;

    private static final int CONTINUATION = 0;
    private static final int FINAL = 0x80;
    private static final int RESERVED = 0x70;
    private static final int MASKED = 0x80;
    private static final int LONGEST_SHORT = 125;
    private static final int LENGTH_IN_2_BYTES = 126;
    private static final int LENGTH_IN_8_BYTES = 127;

    /** A whole text or binary message, or a control frame. */
    record Message(int opcode, byte[] payload) {}

    private final DataInputStream in;
    private final int maxBytes;
    private ByteArrayOutputStream fragments = new ByteArrayOutputStream();

    /** The opcode of the message whose fragments are arriving, else {@link #CONTINUATION}. */
    private int unfinished = CONTINUATION;

    WebSocketFrames(InputStream in, int maxBytes) {
        this.in = new DataInputStream(in);
        this.maxBytes = maxBytes;
    }

    /** A control frame may come between the fragments of a message, and is returned first. */
    Message next() throws IOException {
        while (true) {
            int first = in.readUnsignedByte();
            int second = in.readUnsignedByte();
            int opcode = first & 0x0F;
            boolean last = (first & FINAL) != 0;
            if ((first & RESERVED) != 0 || (second & MASKED) != 0) {
                throw malformed();
            } else if (opcode >= CLOSE) {
                if (opcode > PONG || !last || second > LONGEST_SHORT) {
                    throw malformed();
                }
                return new Message(opcode, read(second));
            } else if (opcode > BINARY || (opcode == CONTINUATION) == (unfinished == CONTINUATION)) {
                throw malformed();
            }
            byte[] payload = read(length(second));
            if (last && opcode != CONTINUATION) {
                return new Message(opcode, payload);
            }
            unfinished = Math.max(unfinished, opcode);
            fragments.write(payload);
            if (last) {
                var whole = new Message(unfinished, fragments.toByteArray());
                unfinished = CONTINUATION;
                fragments = new ByteArrayOutputStream();
                return whole;
            }
        }
    }

    /** One final frame. Every frame of a client is masked. */
    static byte[] encode(int opcode, byte[] payload, int mask) {
        int length = payload.length;
        int lengthBytes = length <= LONGEST_SHORT ? 0 : length <= 0xFFFF ? 2 : 8;
        ByteBuffer frame = ByteBuffer.allocate(6 + lengthBytes + length).put((byte) (FINAL | opcode));
        switch (lengthBytes) {
            case 0 -> frame.put((byte) (MASKED | length));
            case 2 -> frame.put((byte) (MASKED | LENGTH_IN_2_BYTES)).putShort((short) length);
            default -> frame.put((byte) (MASKED | LENGTH_IN_8_BYTES)).putLong(length);
        }
        frame.putInt(mask);
        ByteBuffer plain = ByteBuffer.wrap(payload);
        while (plain.remaining() >= Integer.BYTES) {
            frame.putInt(plain.getInt() ^ mask);
        }
        for (int shift = 24; plain.hasRemaining(); shift -= 8) {
            frame.put((byte) (plain.get() ^ (mask >> shift)));
        }
        return frame.array();
    }

    private int length(int declared) throws IOException {
        long length = switch (declared) {
            case LENGTH_IN_2_BYTES -> in.readUnsignedShort();
            case LENGTH_IN_8_BYTES -> in.readLong();
            default -> declared;
        };
        if (length < 0 || length > maxBytes - fragments.size()) {
            throw new ProtocolException("it sent a message of over " + (maxBytes >> 20) + " MiB");
        }
        return (int) length;
    }

    private byte[] read(int length) throws IOException {
        byte[] payload = new byte[length];
        in.readFully(payload);
        return payload;
    }

    private static ProtocolException malformed() {
        return new ProtocolException("it sent a malformed WebSocket frame");
    }
}
