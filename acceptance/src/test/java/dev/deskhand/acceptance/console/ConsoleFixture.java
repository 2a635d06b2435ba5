package dev.deskhand.acceptance.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.AriaRole;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.desktop.control.PauseSwitch;
import dev.deskhand.server.console.ConsoleTickets;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestDisplay;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A real desktop, the built runtime serving it, and a real Chromium for the console. */
final class ConsoleFixture implements AutoCloseable {
    static final String TOKEN = "the-token-of-this-test";
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    final ScratchUser scratch = new ScratchUser();
    final TestDisplay display = TestDisplay.start(scratch);
    final Environment environment = display.environment().with("DESKHAND_TOKEN", TOKEN);
    final UserFolders homes = new UserFolders(environment);
    final String url = serve();

    private final Playwright playwright =
            Playwright.create(new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    private final Browser browser;

    /** Chromium either runs headless, or shows on the desktop that agents drive. */
    ConsoleFixture(boolean onTheDesktop) {
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(environment.program("chromium").orElseThrow())
                        .setEnv(display.environment()
                                .with("ACCESSIBILITY_ENABLED", "1")
                                .variables())
                        .setHeadless(!onTheDesktop)
                        .setArgs(
                                onTheDesktop
                                        ? List.of(
                                                "--force-renderer-accessibility",
                                                "--window-position=0,0",
                                                "--window-size=1200,760")
                                        : List.of()));
    }

    static Locator button(Page page, String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    /** Types the number that the console asks for. */
    static void answerChallenge(Page page) {
        page.locator("#challenge[open]").waitFor();
        page.locator("#challenge-answer").fill(page.locator("#challenge-code").textContent());
    }

    /** A tab of its own, which has loaded nothing. */
    Page tab(Browser.NewPageOptions options) {
        Page page = browser.newPage(options);
        page.setDefaultTimeout((double) PATIENCE.toMillis());
        return page;
    }

    Page signedIn(Browser.NewPageOptions options) {
        Page page = tab(options);
        page.navigate(url + "/#ticket=" + ConsoleTickets.issue(homes));
        page.locator("#status[data-state=live]").waitFor();
        return page;
    }

    /** An agent whose calls go through the runtime. */
    McpProcess sharedAgent() {
        return McpProcess.deskhand(scratch, environment, "--shared");
    }

    boolean paused() {
        return new PauseSwitch(homes).isOn();
    }

    /** Makes it as if agents had left the real desktop alone for a long time. */
    void ageTheTrace() {
        var _ = homes.run().resolve("last-input").toFile().setLastModified(1000);
    }

    private String serve() {
        ChildProcess runtime = scratch.start(environment, SourceTree.launcher().toString(), "serve", "--port", "0");
        String line = ScratchUser.firstLine(runtime);
        assertThat(line).contains("http://").doesNotContain(TOKEN);
        return line.substring(line.indexOf("http://"));
    }

    @Override
    public void close() {
        playwright.close();
        display.close();
        scratch.close();
    }
}
