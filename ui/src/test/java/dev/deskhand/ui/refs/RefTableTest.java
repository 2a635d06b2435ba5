package dev.deskhand.ui.refs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RefTableTest {
    private record Seen(int id, String name) {}

    private final AtomicInteger numbers = new AtomicInteger();
    private final RefTable<Seen> table = new RefTable<>(() -> "e" + numbers.incrementAndGet(), Seen::id);

    @Test
    void anElementKeepsItsRefAndIsRememberedAsLastSeen() {
        String ref = table.of(new Seen(7, "Play"));

        assertThat(table.of(new Seen(7, "Pause"))).isEqualTo(ref);
        assertThat(table.element(ref)).contains(new Seen(7, "Pause"));
        assertThat(table.refOf(7)).contains(ref);
    }

    @Test
    void aRefThatWasEndedNeverNamesAnythingAgain() {
        String first = table.of(new Seen(1, "a"));
        String second = table.of(new Seen(2, "b"));

        table.remove(first);
        table.removeIf(seen -> seen.name().equals("b"));

        assertThat(table.of(new Seen(1, "a"))).isNotIn(first, second);
        assertThat(table.of(new Seen(2, "b"))).isNotIn(first, second);
        assertThat(table.element(first)).isEmpty();
        assertThat(table.element(second)).isEmpty();
    }

    @Test
    void aFullTableForgetsTheElementThatWasSeenLongestAgo() {
        String seenAgain = table.of(new Seen(0, ""));
        String seenOnce = table.of(new Seen(1, ""));
        table.of(new Seen(0, ""));

        for (int id = 2; id <= RefTable.CAPACITY; id++) {
            table.of(new Seen(id, ""));
        }

        assertThat(table.removeIf(_ -> false)).isEqualTo(RefTable.CAPACITY);
        assertThat(table.element(seenOnce)).isEmpty();
        assertThat(table.element(seenAgain)).isPresent();
    }
}
