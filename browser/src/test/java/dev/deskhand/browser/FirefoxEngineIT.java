package dev.deskhand.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ScratchUser;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The installed Firefox, held to all that Chromium is. */
@Tag("heavy")
class FirefoxEngineIT extends BrowserEngineContract implements DeveloperToolsContract {
    @Override
    public void afterOriginRulesChanged() {
        user.call("browse_snapshot", "{}").failedWith("not_supported");
        user.restartBrowser();
    }

    @BeforeEach
    void startFirefox() {
        assertThat(user.ok("browse_open", "{browser: 'firefox'}").string("driver"))
                .isEqualTo("bidi");
    }

    @Test
    void aCrashedPageIsToldOfAndNoOtherStandsInForIt() {
        user.show("<p>Saving");
        user.browserProcesses().stream()
                .flatMap(ProcessHandle::descendants)
                .filter(process -> ScratchUser.commandLineOf(process).strip().endsWith("tab"))
                .forEach(ProcessHandle::destroyForcibly);
        patiently().until(() -> user.ok("browse_status", "{}").number("page_count") == 0);
        assertThat(user.call("browse_wait", "{text: 'Saving', gone: true}")
                        .failedWith("browser_closed")
                        .text())
                .contains("crashed");
        assertThat(user.show("<title>Again</title>").string("title")).isEqualTo("Again");
    }

    @Test
    void aNamedProfileKeepsALogin() {
        user.ok("browse_close", "{}");
        String open = "{browser: 'firefox', profile: 'work', url: %s}";
        user.ok("browse_open", open, site.page("<script>document.cookie = 'session=1'; localStorage.k = 3</script>"));
        user.ok("browse_close", "{}");
        user.ok("browse_open", open, site.page("<p>home"));
        assertThat(user.eval("document.cookie + localStorage.k")).isEqualTo("session=13");
        user.ok("browse_close", "{}");
    }

    @Test
    void aScriptMayAwaitAtItsTopLevelUnderAStrictSecurityPolicy() {
        user.ok(
                "browse_open",
                "{url: %s}",
                site.serve(
                        200,
                        Map.of("Content-Type", "text/html", "Content-Security-Policy", "default-src 'none'"),
                        "<button>Go</button>"));
        assertThat(user.eval("const n = await Promise.resolve(3);\nn + 1;")).isEqualTo("4");
        assertThat(user.snapshot()).contains("button \"Go\"");
    }
}
