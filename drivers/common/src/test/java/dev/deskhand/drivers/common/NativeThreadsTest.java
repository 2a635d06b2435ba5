package dev.deskhand.drivers.common;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.time.Cancellation;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class NativeThreadsTest {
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
