package dev.deskhand.browser;

import org.junit.jupiter.api.Tag;

/** Through Playwright our scripts share a world with the page's, and so with the timers that they watch. */
@Tag("heavy")
class PlaywrightChangesIT extends PageChangesIT {
    @Override
    String configuration() {
        return "browser: {driver: playwright}";
    }
}
