package dev.deskhand.browser;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** One browser for all the tests of a class, with fresh pages for each. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SharedBrowserFixture {
    final BrowserTestUser user = new BrowserTestUser();
    final BrowserTestSite site = user.site;

    String configuration() {
        return "";
    }

    @BeforeAll
    void configure() {
        user.scratch.configure(configuration());
    }

    @AfterEach
    void closePages() {
        user.ok("browse_status", "{}")
                .metadata()
                .path("tabs")
                .forEach(name -> user.call("browse_close", "{page: %s}", name));
        user.ok("browse_status", "{}");
    }

    @AfterAll
    void closeBrowser() {
        user.close();
    }
}
