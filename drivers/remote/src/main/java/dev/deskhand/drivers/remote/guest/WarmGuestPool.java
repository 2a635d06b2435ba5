package dev.deskhand.drivers.remote.guest;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.Screen;
import dev.deskhand.desktop.screenshot.RemoteScreen;
import dev.deskhand.drivers.remote.ExecutorDesktop;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Started guests of one kind that no session has had. One that has been used never comes back. */
final class WarmGuestPool implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(5);
    private static final int STARTS_AT_ONCE = 4;

    private final int size;
    private final Function<Deadline, Desktop> start;
    private final Queue<Desktop> ready = new ArrayDeque<>();
    private final Set<CompletableFuture<?>> starting = new HashSet<>();
    private final Cancellation closing = new Cancellation();

    WarmGuestPool(int size, Function<Deadline, Desktop> start) {
        this.size = size;
        this.start = start;
    }

    /** A guest that has just answered, if one is ready. */
    Optional<Desktop> take(Deadline deadline) {
        for (Desktop next = poll(); next != null; next = poll()) {
            try {
                var _ = next.screen().displays(deadline.within(Duration.ofSeconds(2)));
                return Optional.of(next);
            } catch (Failure _) {
                next.close();
                deadline.check("taking a sandbox from the pool");
            }
        }
        return Optional.empty();
    }

    /** Starts what is missing. A start that fails is not repeated until this is called again. */
    synchronized void fill() {
        while (closing.reason().isEmpty()
                && ready.size() + starting.size() < size
                && starting.size() < STARTS_AT_ONCE) {
            var done = new CompletableFuture<Boolean>();
            starting.add(done);
            Thread.ofVirtual().name("pool").start(() -> startOne(done));
        }
    }

    @Override
    public void close() {
        CompletableFuture<?> settled;
        synchronized (this) {
            closing.cancel();
            settled = CompletableFuture.allOf(starting.toArray(CompletableFuture<?>[]::new));
        }
        var _ = Deadline.after(Duration.ofSeconds(15)).completes(settled);
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Desktop next = poll(); next != null; next = poll()) {
                threads.execute(next::close);
            }
        }
    }

    private void startOne(CompletableFuture<Boolean> done) {
        try {
            Desktop desktop = start.apply(Deadline.after(START_LIMIT, closing));
            warmUp(desktop.screen());
            synchronized (this) {
                ready.add(desktop);
                starting.remove(done);
            }
            var _ = desktop.sandbox().orElseThrow().ended().thenRun(() -> replace(desktop));
            fill();
        } catch (Failure failure) {
            if (closing.reason().isEmpty()) {
                LoggerFactory.getLogger(WarmGuestPool.class).warn("The pool stays short: {}", failure.getMessage());
            }
        } finally {
            synchronized (this) {
                starting.remove(done);
            }
            done.complete(true);
        }
    }

    /** A guest's first picture is by far its slowest, so it is taken while nobody waits. */
    private void warmUp(Screen screen) {
        Deadline limit = Deadline.after(Duration.ofSeconds(10), closing);
        try {
            if (screen instanceof RemoteScreen remote) {
                var _ = remote.encode(Display.union(remote.displays(limit)), ExecutorDesktop.EXACT, List.of(), limit);
            }
        } catch (Failure _) {
            // Whether it still answers is checked when it is taken.
        }
    }

    private void replace(Desktop dead) {
        synchronized (this) {
            if (!ready.remove(dead)) {
                return;
            }
        }
        dead.close();
        fill();
    }

    private synchronized @Nullable Desktop poll() {
        return ready.poll();
    }
}
