package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** The installed Firefox, held to all that Chromium is. */
@Tag("heavy")
class FirefoxEngineIT extends BrowserEngineContract implements DeveloperToolsContract {
    @BeforeEach
    void startFirefox() {
        assertThat(user.ok("browse_open", "{browser: 'firefox'}").string("driver"))
                .isEqualTo("bidi");
    }
}
