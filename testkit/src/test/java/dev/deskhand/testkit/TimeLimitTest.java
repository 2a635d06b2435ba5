package dev.deskhand.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

class TimeLimitTest {
    private static final CompletableFuture<Boolean> RELEASED = new CompletableFuture<>();

    /** Only the test below runs it: the build passes over nested classes. */
    static class Hanging {
        @Test
        @Timeout(value = 50, unit = TimeUnit.MILLISECONDS)
        void waitsWhereNoInterruptReaches() {
            RELEASED.join();
        }
    }

    @Test
    void aTestThatHangsFailsAtItsLimitUnderTheBuildsSettings() throws Exception {
        var listener = new SummaryGeneratingListener();
        var request = LauncherDiscoveryRequestBuilder.request()
                .selectors(selectClass(Hanging.class))
                .build();
        try {
            CompletableFuture.runAsync(() -> LauncherFactory.create().execute(request, listener))
                    .get(1, TimeUnit.MINUTES);
        } finally {
            RELEASED.complete(true);
        }
        assertThat(listener.getSummary().getFailures())
                .singleElement()
                .satisfies(failure -> assertThat(failure.getException()).isInstanceOf(TimeoutException.class));
    }
}
