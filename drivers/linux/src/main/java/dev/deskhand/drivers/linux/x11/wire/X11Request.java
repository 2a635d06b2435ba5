package dev.deskhand.drivers.linux.x11.wire;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** One request, or one event to be sent, built field by field. */
public final class X11Request {
    private ByteBuffer bytes = ByteBuffer.allocate(48).order(ByteOrder.LITTLE_ENDIAN);

    /** The second byte is an extension's minor opcode, or a core request's first field. */
    public X11Request(int opcode, int second) {
        u8(opcode, second).u16(0);
    }

    public X11Request u8(int... values) {
        for (int value : values) {
            room(1).put((byte) value);
        }
        return this;
    }

    public X11Request u16(int... values) {
        for (int value : values) {
            room(2).putShort((short) value);
        }
        return this;
    }

    public X11Request u32(int... values) {
        for (int value : values) {
            room(4).putInt(value);
        }
        return this;
    }

    /** Replaces a field that has been added. */
    public X11Request withU32At(int offset, int value) {
        bytes.putInt(offset, value);
        return this;
    }

    /** Adds the bytes and pads them to a multiple of four. */
    public X11Request padded(byte[] values) {
        room(values.length + 3).put(values);
        return zeros(-values.length & 3);
    }

    public X11Request zeros(int count) {
        room(count).position(bytes.position() + count);
        return this;
    }

    /** As the 32 bytes of an event, whose code is the opcode. */
    public byte[] asEvent() {
        return Arrays.copyOf(bytes.array(), 32);
    }

    byte[] encode() {
        int words = (bytes.position() + 3) / 4;
        if (words > 0xFFFF) {
            throw new IllegalArgumentException("a request of " + words + " words is too long");
        }
        return Arrays.copyOf(bytes.putShort(2, (short) words).array(), words * 4);
    }

    private ByteBuffer room(int count) {
        if (bytes.remaining() < count) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + count)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(bytes.flip());
        }
        return bytes;
    }
}
