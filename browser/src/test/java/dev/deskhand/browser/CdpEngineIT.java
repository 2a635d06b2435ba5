package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Chromium over the DevTools protocol, which is the default. */
class CdpEngineIT extends BrowserEngineContract {
    @Test
    void repliesSayWhichDriverRan() {
        assertThat(user.show("<p>x").string("driver")).isEqualTo("cdp");
    }
}
