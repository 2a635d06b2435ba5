package dev.deskhand.drivers.common.ffi;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.time.Cancellation;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class NativeCallsTest {
    private static final NativeLibrary MATHS = new NativeLibrary("libm.so.6");
    private static final NativeLibrary C = new NativeLibrary("libc.so.6");

    /** A complex number travels as a point does. */
    @Test
    void aStructureOfDoublesGoesBothWaysByValue() {
        assertThat(NativeCalls.doubles(MATHS.address("conj"), 2, (Object) new double[] {3, 4}))
                .containsExactly(3, -4);
        assertThat(NativeCalls.mixed(MATHS.address("lround"), 41.6)).isEqualTo(42);
        assertThat(NativeCalls.mixed(MATHS.address("lroundf"), 41.6f)).isEqualTo(42);
    }

    @Test
    void anExceptionInACallbackDoesNotEndTheProcess() {
        var calls = new AtomicInteger();
        var compare = new NativeCallback((_, _, _) -> {
            calls.incrementAndGet();
            throw new IllegalStateException("expected by this test");
        });
        try (var memory = new NativeMemory()) {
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
        try (var threads = NativeThreads.sideBySide("test", () -> {})) {
            fails(
                    Code.CANCELLED,
                    () -> threads.<AutoCloseable>call(soon().cancelledBy(cancellation), "hanging", () -> {
                        started.complete(true);
                        release.join();
                        return () -> closed.complete(true);
                    }));
            assertThat(threads.call(soon(), "answering", () -> 1)).isEqualTo(1);

            release.complete(true);

            assertThat(soon().completes(closed)).isTrue();
        }
    }
}
