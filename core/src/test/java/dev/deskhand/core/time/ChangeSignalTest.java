package dev.deskhand.core.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ChangeSignalTest {
    private static final Duration NEVER = Duration.ofDays(1);

    private final ChangeSignal signal = new ChangeSignal();

    @Test
    void onlyALaterChangeEndsAWait() {
        var earlier = signal.next();
        signal.raise();
        assertThat(earlier).isDone();
        assertThat(signal.next()).isNotDone();
    }

    @Test
    void aChangeWhileTheConditionIsReadIsNotMissed() {
        var looks = new AtomicInteger();
        boolean met = signal.until(
                () -> {
                    signal.raise();
                    return looks.incrementAndGet() == 3;
                },
                NEVER,
                Deadline.after(NEVER));
        assertThat(met).isTrue();
    }

    @Test
    void aConditionThatStaysFalseEndsWithTheDeadline() {
        assertThat(signal.until(() -> false, NEVER, Deadline.after(Duration.ofMillis(1))))
                .isFalse();
    }
}
