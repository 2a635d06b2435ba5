package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.patiently;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ScreenDamage;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** For a screen that gives notice of drawing. */
public interface ScreenDamageContract extends CapabilityContract {
    @Test
    default void damageTellsOfDrawingAndOnlyOfThat() {
        ScreenDamage damage = desktop().screen().damage().orElseThrow();
        CompletableFuture<?> quiet = patiently()
                .until(
                        () -> damage.next(soon()),
                        next -> !Deadline.after(Duration.ofMillis(200)).completes(next));

        hands().type("drawn");

        assertThat(soon().completes(quiet)).isTrue();
    }
}
