package dev.deskhand.core.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PendingRequestsTest {
    private final PendingRequests<String> table = new PendingRequests<>();
    private final Deadline ample = Deadline.after(Duration.ofMinutes(1));

    @Test
    void repliesInAnyOrderFindTheirRequests() {
        var first = table.open();
        var second = table.open();
        table.complete(second.id(), "two");
        table.complete(first.id(), "one");
        assertThat(first.await(ample, "asking")).isEqualTo("one");
        assertThat(second.await(ample, "asking")).isEqualTo("two");
        assertThat(table.isEmpty()).isTrue();
    }

    @Test
    void aRequestThatWasGivenUpLeavesTheTable() {
        var request = table.open();
        assertThatThrownBy(() -> request.await(Deadline.after(Duration.ZERO), "asking"))
                .hasMessageStartingWith("timeout");
        assertThat(table.isEmpty()).isTrue();
        assertThat(table.complete(request.id(), "late")).isFalse();
    }

    @Test
    void theEndOfTheConnectionFailsEarlierAndLaterRequestsWithItsFirstCause() {
        var lost = new Failure(Code.DISPLAY_LOST, "it has gone", "start it");
        var earlier = table.open();
        table.close(lost);
        table.close(new IllegalStateException());
        assertThatThrownBy(() -> earlier.await(ample, "asking")).isSameAs(lost);
        assertThatThrownBy(() -> table.open().await(ample, "asking")).isSameAs(lost);
    }

    @Test
    void aPeerThatNeverAnswersMeetsALimit() {
        for (int i = 0; i < PendingRequests.MAX_PENDING; i++) {
            table.open();
        }
        assertThatThrownBy(table::open).hasMessageStartingWith("too_large");
    }
}
