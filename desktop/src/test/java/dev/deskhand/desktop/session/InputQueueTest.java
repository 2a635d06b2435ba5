package dev.deskhand.desktop.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InputQueueTest {
    private static Deadline patient() {
        return Deadline.after(Duration.ofSeconds(60));
    }

    /** Two queues on one identity meet only in the ticket file, as those of two processes do. */
    @Test
    void turnsComeInTheOrderOfArrivalAcrossQueuesAndSkipWhoeverLeft() {
        List<InputQueue> queues = List.of(InputQueue.sharedAs("queue-test"), InputQueue.sharedAs("queue-test"));
        List<InputQueue.Place> places = IntStream.range(0, 12)
                .mapToObj(i -> queues.get(i / 2 % 2).enter(patient()))
                .toList();
        places.get(5).close();
        var order = new CopyOnWriteArrayList<Integer>();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, 12)
                    .map(i -> 11 - i)
                    .filter(i -> i != 5)
                    .forEach(i -> threads.execute(() -> {
                        try (InputQueue.Place place = places.get(i)) {
                            place.await(patient());
                            order.add(i);
                        }
                    }));
        }
        queues.forEach(InputQueue::close);
        assertThat(order).containsExactly(0, 1, 2, 3, 4, 6, 7, 8, 9, 10, 11);
    }

    @Test
    void theWaitCountsTowardsTheTimeLimit() {
        var queue = InputQueue.unshared();
        try (var _ = queue.enter(patient());
                var second = queue.enter(patient())) {
            assertThatThrownBy(() -> second.await(Deadline.after(Duration.ofMillis(10))))
                    .hasMessageContaining("waiting for earlier input");
        }
    }
}
