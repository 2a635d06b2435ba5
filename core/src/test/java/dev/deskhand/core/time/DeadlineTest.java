package dev.deskhand.core.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class DeadlineTest {
    @Test
    void waitingAgainAndAgainForOneFutureLeavesNothingOnIt() {
        var lasting = new CompletableFuture<Boolean>();
        for (int round = 0; round < 100; round++) {
            assertThat(Deadline.after(Duration.ZERO).completes(lasting)).isFalse();
        }
        assertThat(lasting.getNumberOfDependents()).isZero();
    }

    @Test
    void aFutureThatEndsBadlyEndsTheWait() {
        var failing = new CompletableFuture<Boolean>().orTimeout(10, TimeUnit.MILLISECONDS);

        assertThat(Deadline.after(Duration.ofMinutes(10)).completes(failing)).isTrue();
    }
}
