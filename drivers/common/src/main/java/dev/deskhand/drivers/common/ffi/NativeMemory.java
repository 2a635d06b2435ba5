package dev.deskhand.drivers.common.ffi;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Native memory for the length of one piece of work, on one thread. */
public final class NativeMemory implements AutoCloseable {
    /** Zeroed bytes. */
    public record Block(long address, ByteBuffer bytes) {
        public int integer(int offset) {
            return bytes.getInt(offset);
        }

        public long pointer(int offset) {
            return bytes.getLong(offset);
        }

        public Block integer(int offset, int value) {
            bytes.putInt(offset, value);
            return this;
        }

        public Block pointer(int offset, long value) {
            bytes.putLong(offset, value);
            return this;
        }
    }

    private final Arena arena = Arena.ofConfined();

    /** What is at an address that a library gave, for as long as the library keeps it. */
    public static ByteBuffer at(long address, int bytes) {
        if (address == 0) {
            throw new Failure(Code.PROTOCOL_ERROR, "the system returned nothing where it promised data", "try again");
        }
        return MemorySegment.ofAddress(address)
                .reinterpret(bytes)
                .asByteBuffer()
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    public static long pointerAt(long address) {
        return at(address, Long.BYTES).getLong(0);
    }

    /** UTF-16 text up to its first NUL, or to the end of the bytes. */
    public static String wideText(ByteBuffer bytes) {
        String all =
                bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().toString();
        return Texts.wellFormed(all.indexOf('\0') < 0 ? all : all.substring(0, all.indexOf('\0')));
    }

    public Block block(int bytes) {
        MemorySegment segment = arena.allocate(Math.max(1, bytes), 16);
        return new Block(segment.address(), segment.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN));
    }

    public long copyOf(byte[] bytes) {
        Block block = block(bytes.length);
        block.bytes.put(0, bytes);
        return block.address;
    }

    /** NUL-terminated UTF-16. */
    public long wide(String text) {
        return copyOf((text + "\0").getBytes(UTF_16LE));
    }

    /** NUL-terminated UTF-8. */
    public long narrow(String text) {
        return copyOf((text + "\0").getBytes(UTF_8));
    }

    @Override
    public void close() {
        arena.close();
    }
}
