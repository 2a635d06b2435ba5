package dev.deskhand.app;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeapLimiterTest {
    private long liveMegabytes = 24;
    private long heapMegabytes = 24;
    private int collections;
    private final HeapLimiter bound = new HeapLimiter(() -> heapMegabytes << 20, () -> {
        heapMegabytes = liveMegabytes;
        collections++;
    });

    @Test
    void garbageThatNeverStopsComingDoesNotPileUp() {
        for (int tick = 0; tick < 1000; tick++) {
            heapMegabytes += 2;
            bound.tick();
            assertThat(heapMegabytes).isLessThanOrEqualTo(24 + 48);
        }
        assertThat(collections).isEqualTo(40);
    }

    @Test
    void dataInUseIsCollectedOnceAndTheBoundFallsWhenItIsGone() {
        liveMegabytes = 1000;
        heapMegabytes = 1000;
        bound.tick();
        heapMegabytes = 1400;
        bound.tick();
        assertThat(collections).isEqualTo(1);

        liveMegabytes = 24;
        heapMegabytes = 24;
        bound.tick();
        heapMegabytes = 100;
        bound.tick();
        assertThat(heapMegabytes).isEqualTo(24);
    }
}
