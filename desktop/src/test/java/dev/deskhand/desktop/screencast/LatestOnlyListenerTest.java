package dev.deskhand.desktop.screencast;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LatestOnlyListenerTest {
    @Test
    void aSlowWatcherGetsTheNewestValueAndNoneBetween() throws InterruptedException {
        var received = new LinkedBlockingQueue<Integer>();
        var done = new Semaphore(0);
        var newest = new LatestOnlyListener<Integer>(value -> {
            received.add(value);
            done.acquireUninterruptibly();
        });
        newest.accept(1);
        assertThat(received.poll(1, TimeUnit.MINUTES)).isEqualTo(1);
        IntStream.rangeClosed(2, 100).forEach(newest::accept);
        done.release(2);
        assertThat(received.poll(1, TimeUnit.MINUTES)).isEqualTo(100);
    }
}
