package dev.deskhand.browser;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** What {@code observe: changes} says in the installed Firefox. */
@Tag("heavy")
class FirefoxChangesIT extends PageChangesIT {
    @BeforeEach
    void startFirefox() {
        user.ok("browse_open", "{browser: 'firefox'}");
    }
}
