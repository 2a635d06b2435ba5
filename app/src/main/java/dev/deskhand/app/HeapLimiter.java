package dev.deskhand.app;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/**
 * Keeps a busy process small. Large, short-lived arrays such as images land in the old generation, which the serial
 * collector grows up to a quarter of the machine's memory before it collects there.
 */
final class HeapLimiter {
    private static final Duration TICK = Duration.ofSeconds(1);
    private static final long LEAST_SLACK_BYTES = 48L << 20;

    private final LongSupplier heapBytes;
    private final Runnable collect;
    private long level;

    HeapLimiter(LongSupplier heapBytes, Runnable collect) {
        this.heapBytes = heapBytes;
        this.collect = collect;
        level = heapBytes.getAsLong();
    }

    /** Watches this process's heap until it ends. */
    static void keep() {
        Thread.ofPlatform().daemon().name("heap-bound").start(() -> {
            var bound = new HeapLimiter(Runtime.getRuntime()::totalMemory, System::gc);
            while (true) {
                LockSupport.parkNanos(TICK.toNanos());
                bound.tick();
            }
        });
    }

    /** The slack grows with the heap, so that data which is really in use is not searched again and again. */
    void tick() {
        long now = heapBytes.getAsLong();
        level = Math.min(level, now);
        if (now > level + Math.max(LEAST_SLACK_BYTES, level / 2)) {
            collect.run();
            level = heapBytes.getAsLong();
        }
    }
}
