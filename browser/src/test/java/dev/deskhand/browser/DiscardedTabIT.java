package dev.deskhand.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.browser.cdp.Chromium;
import dev.deskhand.browser.engine.BrowserEngine;
import dev.deskhand.browser.engine.BrowserTab;
import dev.deskhand.browser.engine.LoadState;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DiscardedTabIT {
    /** What the browser does to a tab in the background when memory runs short. */
    private static final String DISCARD = """
            (async () => {
              const tabs = (await import("chrome://discards/discards.js")).getOrCreateDetailsProvider();
              const theirs = async () => (await tabs.getTabDiscardsInfo()).infos.find(tab => tab.title === "Theirs");
              await tabs.discardById((await theirs()).id, 1);
              return (await theirs()).discardCount;
            })()""";

    @AutoClose
    private final BrowserTestUser user = new BrowserTestUser();

    @Test
    void aTabThatTheAttachedBrowserHasDiscardedWakes() throws IOException {
        Path data = user.scratch.home().resolve("theirs");
        ScratchUser.write(data.resolve("Local State"), "{\"internal_only_uis_enabled\": true}");
        String theirs = user.site.page(
                "<title>Theirs</title><script>fetch('/ran', {method: 'POST'})</script><button onclick='window.hit = 1'>Go</button>");
        user.scratch.start(
                user.scratch.environment(),
                "chromium",
                "--headless",
                "--disable-gpu",
                "--no-sandbox",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--remote-debugging-port=0",
                "--user-data-dir=" + data,
                theirs);
        patiently().until(() -> runs() == 1 && Files.exists(data.resolve("DevToolsActivePort")));
        String address = "http://127.0.0.1:"
                + Files.readAllLines(data.resolve("DevToolsActivePort")).getFirst();
        user.ok("browse_open", "{cdp_url: %s}", address);
        discard(address);
        assertThat(runs()).isOne();

        String name = user.ok("browse_tabs", "{action: 'list'}")
                .text()
                .replaceFirst("(?s).*(tab-\\w+) \\(the user's\\): \"Theirs\".*", "$1");
        user.ok("browse_tabs", "{action: 'select', page: %s}", name);
        user.click("Go");
        assertThat(user.eval("hit")).isEqualTo("1");
        patiently().until(() -> runs() == 2);
    }

    private long runs() {
        return user.site.requests().stream()
                .filter(line -> line.startsWith("/ran"))
                .count();
    }

    /** The tools open none of the browser's own pages, so this goes through the engine. */
    private void discard(String address) {
        Deadline deadline = Deadline.after(Duration.ofMinutes(2));
        try (BrowserEngine engine =
                Chromium.attach(address, new UserFolders(user.scratch.environment()), (_, _) -> {}, deadline)) {
            patiently()
                    .until(() -> engine.userTabs(deadline).stream()
                            .anyMatch(tab -> tab.title().equals("Theirs")));
            BrowserTab tab = engine.openTab(deadline);
            tab.navigate("chrome://discards/", deadline);
            tab.await(LoadState.LOAD, deadline);
            patiently()
                    .untilAsserted(() ->
                            assertThat(tab.evaluate(DISCARD, deadline).text()).isEqualTo("1"));
        }
    }
}
