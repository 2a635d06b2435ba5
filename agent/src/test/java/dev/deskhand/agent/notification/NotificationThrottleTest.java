package dev.deskhand.agent.notification;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class NotificationThrottleTest {
    @Property(seed = "9", tries = 300)
    void aNoticePassesExactlyWhenItsWindowHasRoomAndASecondHasGoneBy(
            @ForAll @Size(max = 60) List<@IntRange(max = 2500) Integer> gaps,
            @ForAll @IntRange(min = -5, max = 9000) int window,
            @ForAll @IntRange(min = 1, max = 4) int most) {
        var throttle = new NotificationThrottle();
        var passed = new ArrayList<Long>();
        long clock = 0;
        for (int gap : gaps) {
            clock += gap;
            long now = clock;
            boolean expected = window <= 0
                    || (passed.stream().allMatch(time -> now - time >= 1000)
                            && passed.stream()
                                            .filter(time -> now - time < window)
                                            .count()
                                    < most);
            assertThat(throttle.admits("key", new NotificationThrottle.Limit(window, most), now))
                    .isEqualTo(expected);
            if (expected) {
                passed.add(now);
            }
        }
    }
}
