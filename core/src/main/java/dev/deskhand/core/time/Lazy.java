package dev.deskhand.core.time;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made on first use, so that start-up does not pay for it. A failed attempt is tried again. */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> factory;
    private volatile @Nullable T value;

    public Lazy(Supplier<T> factory) {
        this.factory = factory;
    }

    @Override
    public T get() {
        var made = value;
        return made != null ? made : make();
    }

    private synchronized T make() {
        var made = value;
        if (made == null) {
            made = factory.get();
            value = made;
        }
        return made;
    }

    public Optional<T> ifMade() {
        return Optional.ofNullable(value);
    }
}
