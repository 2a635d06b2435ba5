package dev.deskhand.core.document;

import java.time.Duration;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A value that is made from files at its first use, and made again once any of them has changed. */
public final class Reloader<T> {
    private static final long RECHECK_NANOS = Duration.ofMillis(250).toNanos();

    private final BiFunction<WatchedFiles, Optional<T>, T> loader;
    private WatchedFiles files = new WatchedFiles();
    private @Nullable T value;
    private long checkedNanos;

    /** The loader is given the earlier value, and the files through which it must look at all that it depends on. */
    public Reloader(BiFunction<WatchedFiles, Optional<T>, T> loader) {
        this.loader = loader;
    }

    /** Cheap enough for every call, and up to a quarter of a second behind the files. */
    public synchronized T current() {
        return value != null && System.nanoTime() - checkedNanos <= RECHECK_NANOS ? value : fresh();
    }

    /** Looks at the files now. */
    public synchronized T fresh() {
        if (value == null || files.changed()) {
            return reload();
        }
        checkedNanos = System.nanoTime();
        return value;
    }

    /** Makes the value again, whether or not a file has changed. If that throws, the old one stays. */
    public synchronized T reload() {
        var seen = new WatchedFiles();
        value = loader.apply(seen, Optional.ofNullable(value));
        files = seen;
        checkedNanos = System.nanoTime();
        return value;
    }
}
