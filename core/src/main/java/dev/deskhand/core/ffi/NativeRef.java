package dev.deskhand.core.ffi;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An argument that points to one value, which the function may read and replace. */
public final class NativeRef<T> {
    final Class<T> type;

    @Nullable
    T value;

    /** Points to zeros. */
    public NativeRef(Class<T> type) {
        this.type = type;
    }

    @SuppressWarnings("unchecked") // Every type that C knows is final.
    public static <T> NativeRef<T> to(T value) {
        var ref = new NativeRef<>((Class<T>) value.getClass());
        ref.value = value;
        return ref;
    }

    /** What the last call left there. */
    public T get() {
        return Objects.requireNonNull(value, "no function has been given this argument");
    }

    void set(@Nullable Object left) {
        value = type.cast(left);
    }
}
