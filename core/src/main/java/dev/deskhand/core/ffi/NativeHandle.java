package dev.deskhand.core.ffi;

/** A pointer or a handle. Each kind is a record with no other component, so that one cannot be passed for another. */
public interface NativeHandle {
    long address();

    default boolean isNull() {
        return address() == 0;
    }
}
