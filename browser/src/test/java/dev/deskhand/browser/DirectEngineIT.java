package dev.deskhand.browser;

import org.junit.jupiter.api.Test;
import static org.assertj.core.api.Assertions.assertThat;

/** Chromium over the DevTools protocol, which is the default. */
class DirectEngineIT extends EveryEngine {
    @Test
    void repliesSayWhichDriverRan() {
        assertThat(user.show("<p>x").string("driver")).isEqualTo("cdp");
    }
}
