package dev.deskhand.desktop.control;

import dev.deskhand.core.time.Cancellation;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.LoggerFactory;

/**
 * Runs checks every few milliseconds while there are any. Adding one wakes no thread during a run of actions, and the
 * thread is the system's, so that busy virtual threads cannot delay a stop.
 */
final class PeriodicChecks {
    private static final Duration INTERVAL = Duration.ofMillis(20);
    private static final int IDLE_ROUNDS = 100;

    private final Set<Runnable> checks = ConcurrentHashMap.newKeySet();
    private int roundsLeft;

    Cancellation.Registration watch(Runnable check) {
        checks.add(check);
        synchronized (this) {
            if (roundsLeft == 0) {
                Thread.ofPlatform().daemon().name("input-checks").start(this::runChecks);
            }
            roundsLeft = IDLE_ROUNDS;
        }
        return () -> checks.remove(check);
    }

    private void runChecks() {
        do {
            LockSupport.parkNanos(INTERVAL.toNanos());
            for (Runnable check : checks) {
                try {
                    check.run();
                } catch (RuntimeException e) {
                    LoggerFactory.getLogger(PeriodicChecks.class).warn("A check on running input failed", e);
                }
            }
        } while (goesOn());
    }

    private synchronized boolean goesOn() {
        return !checks.isEmpty() || --roundsLeft > 0;
    }
}
