package dev.deskhand.browser;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** The whole tasks on real libraries, in the installed Firefox. */
@Tag("heavy")
class FirefoxLibraryTasksIT extends LibraryTasksIT {
    @BeforeEach
    void startFirefox() {
        user.ok("browse_open", "{browser: 'firefox'}");
    }
}
