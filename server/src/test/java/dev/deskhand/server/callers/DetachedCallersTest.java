package dev.deskhand.server.callers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.testkit.ScratchUser;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DetachedCallersTest {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final List<String> released = new CopyOnWriteArrayList<>();
    private final AtomicLong nanos = new AtomicLong();

    @AutoClose
    private final Toolbox toolbox = new Toolbox(
            List.of(new ToolFamily() {
                @Override
                public String name() {
                    return "none";
                }

                @Override
                public List<Tool<?>> tools() {
                    return List.of();
                }

                @Override
                public void release(Caller caller) {
                    released.add(caller.id());
                }
            }),
            List.of());

    private final DetachedCallers callers =
            new DetachedCallers(toolbox, caller -> caller.id().startsWith("working"), nanos::get);

    @Test
    void aCallerOverItsRateIsRefusedAloneAndOnlyUntilItSlowsDown() {
        IntStream.range(0, RateLimiter.BURST).forEach(_ -> pass("hasty"));
        assertThatThrownBy(() -> pass("hasty")).hasMessageStartingWith("rate_limited");
        pass("other");
        nanos.addAndGet(Duration.ofSeconds(1).toNanos());
        IntStream.range(0, RateLimiter.PER_SECOND).forEach(_ -> pass("hasty"));
        assertThatThrownBy(() -> pass("hasty")).hasMessageStartingWith("rate_limited");
    }

    @Test
    void eachRequestHasItsOwnEnvironmentAndTheCallerKeepsItsThings() {
        try (var first = callers.lease(scratch.caller("a"));
                var second = callers.lease(Caller.of(
                        "a", scratch.workspace(), scratch.environment().with("DISPLAY", ":7")))) {
            assertThat(first.value().caller().environment().get("DISPLAY")).isEmpty();
            assertThat(second.value().caller().environment().get("DISPLAY")).contains(":7");
        }
        assertThat(released).isEmpty();
        callers.dismiss("a");
        assertThat(released).containsExactly("a");
    }

    @Test
    void aLongSilentCallerIsForgottenUnlessItHasWorkOrARequestUnderWay() {
        pass("silent");
        pass("working");
        try (var _ = callers.lease(scratch.caller("waiting"))) {
            nanos.addAndGet(Duration.ofHours(2).toNanos());
            pass("recent");
            callers.sweep();
        }
        await().atMost(Duration.ofSeconds(30)).until(() -> released.equals(List.of("silent")));
    }

    @Test
    void aFullHouseDropsItsOldestIdleCallerAndRefusesOnlyWhenAllHaveWork() {
        pass("idle");
        IntStream.range(0, DetachedCallers.MAX_CALLERS).forEach(i -> pass("working" + i));
        await().atMost(Duration.ofSeconds(30)).until(() -> released.equals(List.of("idle")));
        assertThatThrownBy(() -> pass("late")).hasMessageContaining("1000 callers");
    }

    private void pass(String id) {
        callers.lease(scratch.caller(id)).close();
    }
}
