package dev.deskhand.browser.playwright;

import com.microsoft.playwright.PlaywrightException;
import com.microsoft.playwright.TimeoutError;
import dev.deskhand.browser.engine.BrowserFailures;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that may touch a Playwright. Playwright delivers events only while that thread waits in one of its
 * calls, and such a wait ends early only by an interrupt, which is how a job is abandoned here.
 */
final class PlaywrightThread {
    private static final Pattern GONE = Pattern.compile("context was destroyed|detached|Cannot find context|is disposed"
            + "|guid|adopt element|in the context they were created");

    private final BlockingQueue<Job<?>> jobs = new LinkedBlockingQueue<>();
    private final Thread thread =
            Thread.ofPlatform().daemon().name("playwright").unstarted(this::work);
    private volatile @Nullable Consumer<BooleanSupplier> idling;
    private volatile boolean stopped;
    private @Nullable Job<?> current;

    private record Job<T>(Supplier<T> work, CompletableFuture<T> result) {
        void run() {
            try {
                if (!result.isDone()) {
                    result.complete(work.get());
                }
            } catch (RuntimeException e) {
                result.completeExceptionally(e instanceof PlaywrightException thrown ? explain(thrown) : e);
            }
        }
    }

    PlaywrightThread() {
        thread.start();
    }

    /** Between jobs, has the thread wait in Playwright until a condition holds. */
    void idleIn(Consumer<BooleanSupplier> waiting) {
        idling = waiting;
    }

    <T> T call(Deadline deadline, Supplier<T> work) {
        deadline.checkCancelled();
        var job = new Job<>(work, new CompletableFuture<>());
        if (stopped) {
            throw BrowserFailures.closed("the browser has ended");
        }
        jobs.add(job);
        try {
            return deadline.await(job.result, "waiting for the browser to answer");
        } finally {
            synchronized (this) {
                if (job.result.cancel(false) && job.equals(current)) {
                    thread.interrupt();
                }
            }
        }
    }

    void run(Deadline deadline, Runnable work) {
        call(deadline, withResult(work));
    }

    /** Queues work that nobody waits for. */
    void later(Runnable work) {
        jobs.add(new Job<>(withResult(work), new CompletableFuture<>()));
    }

    /** For a listener whose calls must go through, also if the job that it runs inside is abandoned meanwhile. */
    void shielding(Runnable listener) {
        Job<?> around;
        synchronized (this) {
            around = current;
            current = null;
            var _ = Thread.interrupted();
        }
        try {
            listener.run();
        } finally {
            synchronized (this) {
                current = around;
                if (stopped || (around != null && around.result.isCancelled())) {
                    thread.interrupt();
                }
            }
        }
    }

    private static Supplier<Boolean> withResult(Runnable work) {
        return () -> {
            work.run();
            return true;
        };
    }

    void stop() {
        stopped = true;
        thread.interrupt();
    }

    private void work() {
        while (!stopped) {
            Job<?> job = next();
            synchronized (this) {
                current = job;
            }
            if (job != null) {
                job.run();
            }
            synchronized (this) {
                current = null;
                var _ = Thread.interrupted();
            }
        }
        jobs.forEach(job -> job.result.completeExceptionally(BrowserFailures.closed("the browser has ended")));
    }

    private @Nullable Job<?> next() {
        try {
            Consumer<BooleanSupplier> waiting = idling;
            if (waiting == null) {
                return jobs.take();
            }
            waiting.accept(() -> stopped || !jobs.isEmpty());
        } catch (InterruptedException _) {
            // The loop looks at whether to stop.
        } catch (RuntimeException _) {
            // A listener's call failed, or the browser has gone; in the second case this must not spin.
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
        return jobs.poll();
    }

    private static Failure explain(PlaywrightException thrown) {
        String all = String.valueOf(thrown.getMessage());
        Matcher quoted = Pattern.compile("message='(.*)").matcher(all);
        String message =
                quoted.find() ? quoted.group(1) : all.lines().findFirst().orElse("");
        if (thrown instanceof TimeoutError) {
            return new Failure(Code.TIMEOUT, message, "check the state, then try again");
        } else if (message.matches("(?s).*(has been closed|crashed|connection closed).*")) {
            return BrowserFailures.closed("the page or its browser has ended");
        } else if (GONE.matcher(message).find()) {
            return BrowserFailures.destroyed();
        }
        return BrowserFailures.protocol(message);
    }
}
