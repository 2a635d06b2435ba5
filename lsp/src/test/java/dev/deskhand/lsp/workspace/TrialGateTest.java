package dev.deskhand.lsp.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TrialGateTest {
    private final TrialGate gate = new TrialGate();
    private final Deadline patient = Deadline.after(Duration.ofMinutes(1));

    @Test
    void nobodyEntersDuringATrialAndWhoWaitedEntersAfterIt() {
        gate.enter(patient);

        CompletableFuture<Void> waiting = gate.alone(patient, () -> {
            var entered = CompletableFuture.runAsync(() -> gate.enter(patient), Thread::startVirtualThread);
            assertThatThrownBy(() -> gate.enter(brief())).hasMessageContaining("another caller's edit");
            assertThat(entered).isNotDone();
            return entered;
        });

        assertThat(patient.completes(waiting)).isTrue();
        assertThat(waiting).isCompleted();
    }

    @Test
    void aTrialWaitsForOtherCallersAndOpensTheGateIfItGivesUp() {
        gate.enter(patient);
        gate.enter(patient);
        assertThatThrownBy(() -> gate.alone(brief(), () -> "tried")).hasMessageContaining("other callers' questions");

        gate.enter(patient);
        gate.leave();
        gate.leave();

        assertThat(gate.alone(patient, () -> "tried")).isEqualTo("tried");
    }

    private static Deadline brief() {
        return Deadline.after(Duration.ofMillis(20));
    }
}
