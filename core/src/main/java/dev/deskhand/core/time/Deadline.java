package dev.deskhand.core.time;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How long some work may go on, and the cancellation that ends it sooner. In each method {@code activity} completes the
 * sentence "time ran out while …".
 */
public record Deadline(long endNanos, Duration limit, Cancellation cancellation) {

    /** A deadline that nobody cancels, such as the one for cleaning up after a cancelled call. */
    public static Deadline after(Duration limit) {
        return after(limit, new Cancellation());
    }

    public static Deadline after(Duration limit, Cancellation cancellation) {
        return new Deadline(System.nanoTime() + limit.toNanos(), limit, cancellation);
    }

    /** The sooner of this deadline and one that is {@code shorter} from now. */
    public Deadline within(Duration shorter) {
        return shorter.compareTo(remaining()) < 0 ? after(shorter, cancellation) : this;
    }

    /** The same time limit under another cancellation. */
    public Deadline cancelledBy(Cancellation other) {
        return new Deadline(endNanos, limit, other);
    }

    /** The time left, never negative. */
    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, endNanos - System.nanoTime()));
    }

    public boolean expired() {
        return endNanos - System.nanoTime() <= 0;
    }

    /** Throws if the work was cancelled or its time is up. */
    public void check(String activity) {
        checkCancelled();
        if (expired()) {
            throw timeout(activity);
        }
    }

    public void checkCancelled() {
        var reason = cancellation.reason();
        if (reason.isPresent()) {
            throw reason.get();
        }
    }

    public Failure timeout(String activity) {
        String reason = limit.toMillis() + " ms ran out while " + activity;
        return new Failure(Code.TIMEOUT, reason, "check the state, then try again or raise timeout_ms")
                .with("timed_out", true);
    }

    /** The future's value. Its unchecked exception is rethrown as it is. The future itself is never cancelled. */
    public <T extends @Nullable Object> T await(CompletableFuture<T> future, String activity) {
        if (!completes(future)) {
            throw timeout(activity);
        }
        try {
            return future.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException unchecked ? unchecked : e;
        }
    }

    /** Waits for the future and tells whether it ended in time, well or badly. Throws only when cancelled. */
    public boolean completes(CompletableFuture<?> future) {
        if (!future.isDone()) {
            var woken = new CountDownLatch(1);
            // Ending this takes us off the future again, which may be waited for countless times.
            var over = new CompletableFuture<Boolean>();
            var _ = CompletableFuture.anyOf(future, over).whenComplete((_, _) -> woken.countDown());
            try (var _ = cancellation.onCancel(woken::countDown)) {
                var _ = woken.await(remaining().toNanos(), TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                cancellation.cancel();
            } finally {
                over.complete(true);
            }
        }
        if (future.isDone()) {
            return true;
        }
        checkCancelled();
        return false;
    }

    /** Lets time pass, for pacing and for states that announce no change. */
    public void sleep(Duration pause, String activity) {
        idle(pause);
        check(activity);
    }

    /** Lets the pause pass, or the time that is left if that is less. Throws only when cancelled. */
    public void idle(Duration pause) {
        var _ = within(pause).completes(new CompletableFuture<>());
    }

    /** Lets time pass where there is no call to cancel it. */
    public static void pause(Duration pause) {
        after(pause).idle(pause);
    }
}
