package dev.deskhand.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import org.junit.jupiter.api.Test;

/** A call that was meant for a page that has gone never lands on another. */
class LostPageIT extends SharedBrowserFixture {
    private static final String DELETE = "<button onclick='window.deleted = true'>Delete</button>";

    private void openBystander() {
        user.ok(
                "browse_open",
                "{page: 'other', url: %s}",
                BrowserTestSite.crossSite(site.page("<title>Other</title>" + DELETE)));
    }

    private void assertBystanderUntouched() {
        ToolReply state = user.ok("browse_eval", "{page: 'other', expression: 'document.title + window.deleted'}");
        assertThat(BrowserTestUser.valueOf(state)).isEqualTo("Otherundefined");
    }

    @Test
    void aClickThatWaitedBehindAScriptsTimeoutFails() {
        openBystander();
        user.ok("browse_open", "{page: 'work', url: %s}", site.page(DELETE));
        var script =
                user.begin("browse_eval", "{expression: 'new Promise(keep => window.keep = keep)', timeout_ms: 1000}");
        var click = user.begin("browse_click", "{target: 'Delete'}");
        assertThat(script.join().failedWith("timeout").text()).contains("No page is active");
        assertThat(click.join().failedWith("browser_closed").text()).contains("active page work", "(other)");
        user.call("browse_tabs", "{action: 'close'}").failedWith("browser_closed");
        user.call("browse_dialog", "{action: 'accept'}").failedWith("browser_closed");
        assertBystanderUntouched();
        user.call("browse_snapshot", "{}").failedWith("browser_closed");

        assertThat(user.show("<p>Again").string("page")).isEqualTo("work");
        assertBystanderUntouched();
    }

    @Test
    void aClickAfterAPopupClosedItselfFailsUntilAPageIsSelected() {
        openBystander();
        user.eval("void open('%s')".formatted(site.page("<button onclick='window.close()'>Done</button>")));
        patiently().until(() -> user.ok("browse_status", "{}").number("page_count") == 2);
        user.ok(
                "browse_tabs",
                "{action: 'select', page: %s}",
                user.ok("browse_status", "{}").metadata().at("/tabs/1").asString());
        user.ok("browse_click", "{target: 'Done', timeout_ms: 60000}");
        user.call("browse_click", "{target: 'Delete', timeout_ms: 60000}").failedWith("browser_closed");
        assertBystanderUntouched();

        user.ok("browse_tabs", "{action: 'select', page: 'other'}");
        user.click("Delete");
        assertThat(user.eval("deleted")).isEqualTo("true");
    }

    @Test
    void aClickThatWaitedWhileItsPageCrashedFails() {
        openBystander();

        user.ok("browse_open", "{page: 'work', url: %s}", site.page(DELETE));
        // Its size tells its process from the bystander's.
        user.eval("(window.ballast = new Uint8Array(400 << 20).fill(1)).length");
        var waiting = user.begin("browse_wait", "{text: 'never', timeout_ms: 120000}");
        var click = user.begin("browse_click", "{target: 'Delete'}");
        user.browserProcesses().stream()
                .max(Comparator.comparingLong(LostPageIT::residentPages))
                .orElseThrow()
                .destroyForcibly();
        waiting.join().failedWith("browser_closed");
        assertThat(click.join().failedWith("browser_closed").text()).contains("crashed");
        assertBystanderUntouched();
    }

    private static long residentPages(ProcessHandle process) {
        try {
            return Long.parseLong(Files.readString(Path.of("/proc/" + process.pid() + "/statm"))
                    .split(" ", -1)[1]);
        } catch (IOException _) {
            return 0;
        }
    }
}
