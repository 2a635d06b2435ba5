package dev.deskhand.core.ffi;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** Memory that C may keep a pointer to while this is reachable; and the reading of memory that a library owns. */
public final class NativeMemory {
    private final Arena arena = Arena.ofAuto();
    private final MemorySegment segment;

    /** Zeros. */
    public NativeMemory(int bytes) {
        segment = arena.allocate(bytes, Long.BYTES);
    }

    public NativeMemory(Record struct) {
        this(NativeLayouts.sizeOf(struct.getClass()));
        NativeValues.write(struct, segment, arena);
    }

    public NativePointer pointer() {
        return new NativePointer(segment.address());
    }

    /** A copy of the number, handle or struct that is there. */
    @SuppressWarnings("unchecked") // Class.cast refuses primitive types.
    public static <T> T read(NativeHandle at, Class<T> type) {
        return (T) Objects.requireNonNull(NativeValues.read(type, view(at, NativeLayouts.sizeOf(type))));
    }

    /** A view, which is valid for as long as the library keeps the memory. */
    public static ByteBuffer bytes(NativeHandle at, int count) {
        return view(at, count).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    /** UTF-16 text up to its first NUL, or to the end of the bytes. */
    public static String wideText(NativeHandle at, int bytes) {
        return upToNul(bytes(at, bytes).asCharBuffer().toString());
    }

    public static String wideText(char[] buffer) {
        return upToNul(new String(buffer));
    }

    private static String upToNul(String all) {
        return Texts.wellFormed(all.indexOf('\0') < 0 ? all : all.substring(0, all.indexOf('\0')));
    }

    private static MemorySegment view(NativeHandle at, int bytes) {
        if (at.isNull()) {
            throw new Failure(Code.PROTOCOL_ERROR, "the system returned nothing where it promised data", "try again");
        }
        return MemorySegment.ofAddress(at.address()).reinterpret(bytes);
    }
}
