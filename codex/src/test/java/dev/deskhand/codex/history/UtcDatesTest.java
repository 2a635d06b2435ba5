package dev.deskhand.codex.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class UtcDatesTest {
    @Property(tries = 200, seed = "12")
    void aTimeLiesWithinItselfHoweverItIsWritten(
            @ForAll @LongRange(min = 0, max = 4_000_000_000L) long seconds,
            @ForAll @IntRange(min = -12, max = 14) int hours) {
        Instant time = Instant.ofEpochSecond(seconds);
        String shown = UtcDates.show(time);
        for (String written : List.of(
                shown,
                shown.substring(0, 10),
                time.atOffset(ZoneOffset.ofHours(hours)).toString())) {
            assertThat(UtcDates.between(written, written))
                    .accepts(time)
                    .rejects(time.plus(Duration.ofDays(1)), time.minus(Duration.ofDays(1)));
        }
    }
}
