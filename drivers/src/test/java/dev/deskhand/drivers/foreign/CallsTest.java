package dev.deskhand.drivers.foreign;

import static dev.deskhand.drivers.Hands.fails;
import static dev.deskhand.drivers.Hands.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.time.Cancellation;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class CallsTest {
    private static final Library MATHS = new Library("libm.so.6");
    private static final Library C = new Library("libc.so.6");

    /** A complex number travels as a point does. */
    @Test
    void aStructureOfDoublesGoesBothWaysByValue() {
        assertThat(Calls.doubles(MATHS.address("conj"), 2, (Object) new double[] {3, 4}))
                .containsExactly(3, -4);
        assertThat(Calls.mixed(MATHS.address("lround"), 41.6)).isEqualTo(42);
        assertThat(Calls.mixed(MATHS.address("lroundf"), 41.6f)).isEqualTo(42);
    }

    @Test
    void anExceptionInACallbackDoesNotEndTheProcess() {
        var calls = new AtomicInteger();
        var compare = new Callback((_, _, _) -> {
            calls.incrementAndGet();
            throw new IllegalStateException("expected by this test");
        });
        try (var memory = new Memory()) {
            C.call("qsort", memory.block(8).address(), 2, 4, compare.address());
        }

        assertThat(calls).hasValue(1);
    }

    @Test
    void aCallThatHangsHoldsUpNoOtherAndItsLateResultIsClosed() {
        var started = new CompletableFuture<Boolean>();
        var release = new CompletableFuture<Boolean>();
        var closed = new CompletableFuture<Boolean>();
        var cancellation = new Cancellation();
        var _ = started.thenRun(cancellation::cancel);
        try (var workers = Workers.sideBySide("test", () -> {})) {
            fails(
                    Code.CANCELLED,
                    () -> workers.<AutoCloseable>call(soon().cancelledBy(cancellation), "hanging", () -> {
                        started.complete(true);
                        release.join();
                        return () -> closed.complete(true);
                    }));
            assertThat(workers.call(soon(), "answering", () -> 1)).isEqualTo(1);

            release.complete(true);

            assertThat(soon().completes(closed)).isTrue();
        }
    }
}
