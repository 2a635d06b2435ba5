package dev.deskhand.core.collection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SharedPoolTest {
    private final Set<Integer> broken = ConcurrentHashMap.newKeySet();
    private final List<Integer> closed = new CopyOnWriteArrayList<>();
    private final AtomicInteger made = new AtomicInteger();

    @Test
    void oneThingServesAKeyUntilItsLastUserLeaves() {
        var pool = new SharedPool<String, Integer>(Duration.ZERO, broken::contains, closed::add);
        var first = pool.lease("a", made::incrementAndGet);
        var second = pool.lease("a", made::incrementAndGet);
        first.close();
        try (var third = pool.lease("a", made::incrementAndGet)) {
            assertThat(third.value()).isOne();
        }
        second.close();

        assertThat(pool.lease("a", made::incrementAndGet).value()).isEqualTo(2);
        pool.close();
        assertThat(closed).containsExactlyInAnyOrder(1, 2);
        assertThatThrownBy(() -> pool.lease("a", made::incrementAndGet)).hasMessageStartingWith("cancelled");
    }

    @Test
    void anIdleOneIsKeptAndABrokenOneIsReplacedButStillClosed() {
        var pool = new SharedPool<String, Integer>(Duration.ofDays(1), broken::contains, closed::add);
        pool.lease("a", made::incrementAndGet).close();
        var held = pool.lease("a", made::incrementAndGet);
        broken.add(held.value());

        assertThat(pool.lease("a", made::incrementAndGet).value()).isEqualTo(2);
        assertThat(closed).isEmpty();
        pool.close();
        assertThat(closed).containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void anIdleOneIsClosedAtTheLimit() throws Exception {
        var gone = new CompletableFuture<Integer>();
        try (var pool = new SharedPool<String, Integer>(Duration.ofMillis(1), broken::contains, gone::complete)) {
            pool.lease("a", made::incrementAndGet).close();

            assertThat(gone.get(1, TimeUnit.MINUTES)).isOne();
        }
    }
}
