package dev.deskhand.core.ffi;

/** C's {@code void *}. */
public record NativePointer(long address) implements NativeHandle {
    public static final NativePointer NULL = new NativePointer(0);

    public NativePointer plus(long bytes) {
        return new NativePointer(address + bytes);
    }
}
