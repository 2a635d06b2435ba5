package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.patiently;
import static dev.deskhand.drivers.common.TestDesktop.soon;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** What programs must paste and copy. */
public interface ClipboardContract extends CapabilityContract {
    @Test
    default void theClipboardCarriesTextBothWays() {
        desktop().clipboard().write("colle 貼る 😀", soon());
        hands().press("ctrl+v");
        probe().awaitText("colle 貼る 😀");

        hands().type("!");
        hands().press("ctrl+a");
        hands().press("ctrl+c");
        patiently()
                .untilAsserted(
                        () -> assertThat(desktop().clipboard().read(soon())).contains("colle 貼る 😀!"));
    }
}
