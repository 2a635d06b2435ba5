package dev.deskhand.core.collection;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Things that are costly to start, each shared by all who use its key and closed when nobody does any more. */
public final class SharedPool<K, V> implements AutoCloseable {
    /** One use, to be closed exactly once. */
    public record Lease<V>(V value, Runnable giveBack) implements AutoCloseable {
        @Override
        public void close() {
            giveBack.run();
        }
    }

    private final class Entry {
        final V value;
        CompletableFuture<Boolean> usedAgain = new CompletableFuture<>();
        int users;
        boolean retired;

        Entry(V value) {
            this.value = value;
        }
    }

    private final Duration idleLimit;
    private final Predicate<V> broken;
    private final Consumer<V> closer;
    private final Map<K, Entry> current = new HashMap<>();
    private final Set<Entry> unclosed = ConcurrentHashMap.newKeySet();
    private final ExecutorService closing = Executors.newVirtualThreadPerTaskExecutor();

    /**
     * Makes an empty pool.
     *
     * @param broken whether one must be replaced; those who hold it keep it
     * @param closer runs on a thread of its own, and returns when the thing is gone
     */
    public SharedPool(Duration idleLimit, Predicate<V> broken, Consumer<V> closer) {
        this.idleLimit = idleLimit;
        this.broken = broken;
        this.closer = closer;
    }

    /** {@code make} must not block. */
    public synchronized Lease<V> lease(K key, Supplier<V> make) {
        if (closing.isShutdown()) {
            throw new Failure(Code.CANCELLED, "Deskhand is stopping", "repeat the call once it runs again");
        }
        Entry entry = current.compute(
                key, (_, known) -> known == null || broken.test(known.value) ? new Entry(make.get()) : known);
        unclosed.add(entry);
        entry.users++;
        entry.usedAgain.complete(true);
        return new Lease<>(entry.value, () -> giveBack(key, entry));
    }

    /** All that are not gone yet. */
    public List<V> values() {
        return unclosed.stream().map(entry -> entry.value).toList();
    }

    /** Closes even those in use, and returns when all are gone. */
    @Override
    public void close() {
        synchronized (this) {
            unclosed.forEach(this::retire);
            closing.shutdown();
        }
        closing.close();
    }

    private synchronized void giveBack(K key, Entry entry) {
        if (--entry.users > 0) {
            return;
        } else if (idleLimit.isZero()) {
            retireIfUnused(key, entry);
            return;
        }
        var usedAgain = new CompletableFuture<Boolean>();
        entry.usedAgain = usedAgain;
        Thread.startVirtualThread(() -> {
            if (!Deadline.after(idleLimit).completes(usedAgain)) {
                retireIfUnused(key, entry);
            }
        });
    }

    private synchronized void retireIfUnused(K key, Entry entry) {
        if (entry.users == 0) {
            current.remove(key, entry);
            retire(entry);
        }
    }

    private void retire(Entry entry) {
        if (!entry.retired) {
            entry.retired = true;
            closing.execute(() -> {
                closer.accept(entry.value);
                unclosed.remove(entry);
            });
        }
    }
}
