package dev.deskhand.drivers.linux.x11.wire;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A reply, an error or an event, read by offset. Reading past its end is the server's fault, and is reported so. */
public final class X11Packet {
    /** Every packet has at least this many bytes; a reply's list starts here. */
    public static final int HEAD = 32;

    private final ByteBuffer bytes;

    public X11Packet(byte[] bytes) {
        this.bytes = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    public boolean isError() {
        return u8(0) == 0;
    }

    /** An event's code, whether the server or a client sent it. */
    public int code() {
        return u8(0) & 0x7F;
    }

    public int u8(int offset) {
        return bytes.get(within(offset, 1)) & 0xFF;
    }

    public int u16(int offset) {
        return bytes.getChar(within(offset, 2));
    }

    public int i16(int offset) {
        return bytes.getShort(within(offset, 2));
    }

    public int i32(int offset) {
        return bytes.getInt(within(offset, 4));
    }

    public byte[] bytes(int offset, long count) {
        return Arrays.copyOfRange(bytes.array(), within(offset, count), offset + (int) count);
    }

    public int[] ints(int offset, long count) {
        int start = within(offset, count * 4);
        int[] values = new int[(int) count];
        Arrays.setAll(values, index -> bytes.getInt(start + 4 * index));
        return values;
    }

    public void copy(int offset, ByteBuffer into, int at, int count) {
        into.put(at, bytes, within(offset, count), count);
    }

    public static Failure malformed(String what) {
        return new Failure(Code.PROTOCOL_ERROR, "the X server sent " + what, "restart the desktop or the sandbox");
    }

    private int within(int offset, long count) {
        if (offset < 0 || count < 0 || offset + count > bytes.limit()) {
            throw malformed("a reply that is too short");
        }
        return offset;
    }
}
