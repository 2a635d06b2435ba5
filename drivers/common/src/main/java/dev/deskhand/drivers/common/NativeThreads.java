package dev.deskhand.drivers.common;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Platform threads for native calls, which may block or be tied to their thread. A caller can stop waiting for one. */
public final class NativeThreads implements AutoCloseable {
    private static final int MOST_THREADS = 32;

    private final ThreadPoolExecutor threads;

    private NativeThreads(String name, Runnable prepare, int most, BlockingQueue<Runnable> queue) {
        ThreadFactory factory = work -> Thread.ofPlatform().daemon().name(name).unstarted(() -> {
            prepare.run();
            work.run();
        });
        threads = new ThreadPoolExecutor(1, most, 1, TimeUnit.MINUTES, queue, factory);
    }

    /** A call that hangs holds up no other. {@code prepare} runs first on each thread, and must not fail. */
    public static NativeThreads sideBySide(String name, Runnable prepare) {
        return new NativeThreads(name, prepare, MOST_THREADS, new SynchronousQueue<>());
    }

    /** Calls run in the order in which they were made. */
    public static NativeThreads inOrder(String name, Runnable prepare) {
        return new NativeThreads(name, prepare, 1, new LinkedBlockingQueue<>());
    }

    public void run(Deadline deadline, String activity, Runnable work) {
        call(deadline, activity, () -> {
            work.run();
            return true;
        });
    }

    public <T> T call(Deadline deadline, String activity, Supplier<T> work) {
        try {
            return callOn(threads, deadline, activity, work);
        } catch (RejectedExecutionException e) {
            throw threads.isShutdown()
                    ? DriverFailures.sessionEnded()
                    : new Failure(
                            Code.TIMEOUT, "too many calls to the system are stuck", "close the program that hangs", e);
        }
    }

    /** Work that has not begun when its caller gives up never does, and a late result that can be closed is. */
    public static <T> T callOn(Executor executor, Deadline deadline, String activity, Supplier<T> work) {
        var result = new CompletableFuture<T>();
        executor.execute(() -> complete(result, work));
        try {
            return deadline.await(result, activity);
        } finally {
            result.cancel(false);
        }
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    private static <T> void complete(CompletableFuture<T> result, Supplier<T> work) {
        try {
            if (!result.isDone()) {
                T value = work.get();
                if (!result.complete(value) && value instanceof AutoCloseable abandoned) {
                    abandoned.close();
                }
            }
        } catch (Exception | LinkageError e) {
            result.completeExceptionally(e);
        }
    }
}
