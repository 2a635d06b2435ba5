package dev.deskhand.core.document;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A value that is made from files at its first use, and made again once any of them has changed. */
public final class Reloader<T> {
    private static final long RECHECK_NANOS = Duration.ofMillis(250).toNanos();

    /** Makes the value. Whatever it depends on, it looks at through {@code files}. */
    public interface Loader<T> {
        T load(WatchedFiles files, Optional<T> previous);
    }

    private final Loader<T> loader;
    private WatchedFiles files = new WatchedFiles();
    private @Nullable T value;
    private long checkedNanos;

    public Reloader(Loader<T> loader) {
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
        T loaded = loader.load(seen, Optional.ofNullable(value));
        value = loaded;
        files = seen;
        checkedNanos = System.nanoTime();
        return loaded;
    }
}
