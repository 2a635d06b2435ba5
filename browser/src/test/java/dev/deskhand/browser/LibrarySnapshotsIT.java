package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.LibraryApps;
import dev.deskhand.testkit.TestWaits;
import dev.deskhand.testkit.VisibleContent;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Snapshots of applications that are made of real libraries. */
@Tag("heavy")
class LibrarySnapshotsIT extends SharedBrowserFixture {
    private static final String PARTIAL = "holds only the lines near its view";

    @AutoClose
    private final LibraryApps apps = new LibraryApps();

    private void open(LibraryApps.App app) {
        user.ok("browse_open", "{url: %s, wait_until: 'load', observe: 'changes', timeout_ms: 120000}", apps.url(app));
    }

    @ParameterizedTest
    @EnumSource
    void noVisibleTextOrControlIsMissing(LibraryApps.App app) {
        open(app);

        TestWaits.patiently().untilAsserted(() -> {
            String snapshot = user.snapshot();
            assertThat(VisibleContent.missingFrom(snapshot, user)).isEmpty();
            assertThat(snapshot).contains("[ref=").doesNotContain(PARTIAL);
        });
    }

    @Test
    void aTerminalWhoseLinesHaveScrolledAwaySaysSo() {
        open(LibraryApps.App.XTERM);

        for (int line = 0; line < 20; line++) {
            user.ok("browse_press", "{target: 'Terminal input', key: 'Enter'}");
        }

        TestWaits.patiently()
                .untilAsserted(
                        () -> assertThat(user.ok("browse_read", "{}").text()).contains(PARTIAL));
    }
}
