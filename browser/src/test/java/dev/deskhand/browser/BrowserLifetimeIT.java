package dev.deskhand.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.browser.session.BrowserDisplays;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolClient;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrowserLifetimeIT {
    @AutoClose
    private final BrowserTestUser user = new BrowserTestUser();

    private static void eventually(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(60)).until(condition);
    }

    private ProcessHandle mainProcess() {
        return user.browserProcesses().stream()
                .filter(process -> process.parent().equals(Optional.of(ProcessHandle.current())))
                .findAny()
                .orElseThrow();
    }

    @Test
    void aHeadlessBrowserDoesNotJoinTheSessionBusWhoseEndWouldAbortIt() throws IOException {
        Path socket = user.scratch.root().resolve("bus");
        try (var bus = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            bus.bind(UnixDomainSocketAddress.of(socket)).configureBlocking(false);
            var environment = user.scratch.environment().with("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + socket);
            ToolClient caller =
                    ToolClient.of(user.toolbox.connect(Caller.of("seated", user.scratch.workspace(), environment)));

            caller.ok("browse_open", "{url: %s}", user.site.page("<p>home"));
            caller.ok("browse_close", "{}");

            assertThat(bus.accept()).isNull();
        }
    }

    @Test
    void aNamedProfileKeepsALoginAndAFreshOneLeavesNothing() {
        String login = user.site.page(
                "<script>document.cookie = 'session=1'; document.cookie = 'lasting=2; max-age=9999'; localStorage.k = 3</script>");
        String home = user.site.page("<p>home");
        user.ok("browse_open", "{url: %s, profile: 'work'}", login);
        assertThat(user.connect("second")
                        .call("browse_open", "{profile: 'work'}")
                        .failedWith("browser_launch_failed")
                        .text())
                .contains("in use");
        user.ok("browse_close", "{}");
        user.ok("browse_open", "{url: %s, profile: 'work'}", home);
        assertThat(user.eval("document.cookie + localStorage.k"))
                .contains("session=1", "lasting=2")
                .endsWith("3");
        user.ok("browse_close", "{}");
        user.ok("browse_open", "{url: %s}", home);
        assertThat(user.eval("document.cookie + localStorage.k")).isEqualTo("undefined");
        user.ok("browse_close", "{}");
        eventually(() -> user.browserProcesses().isEmpty());
        assertThat(user.scratch.home().resolve(".local/share/deskhand/browser/passing"))
                .isEmptyDirectory();
        user.call("browse_open", "{profile: '../x'}").failedWith("invalid_arguments");
    }

    @Test
    void callersOfOneRuntimeAndOfTwoStartTogetherAndNeverWaitForEachOther() {
        var family = new BrowserFamily(user.scratch.children(), new OutputFolders(1 << 20), BrowserDisplays.OWN);
        try (var otherRuntime = new Toolbox(List.of(family), List.of())) {
            List<ToolClient> callers = List.of(
                    user, user.connect("second"), ToolClient.of(otherRuntime.connect(user.scratch.caller("first"))));
            IntStream.range(0, 3)
                    .mapToObj(n -> callers.get(n)
                            .begin("browse_open", "{url: %s}", user.site.page("<title>T" + n + "</title>")))
                    .toList()
                    .forEach(opening -> assertThat(opening.join().succeeded().number("page_count"))
                            .isOne());
            var stuck = user.begin("browse_eval", "{expression: 'new Promise(() => {})', timeout_ms: 120000}");
            for (int n : List.of(1, 2)) {
                assertThat(BrowserTestUser.valueOf(callers.get(n).ok("browse_eval", "{expression: 'document.title'}")))
                        .isEqualTo("T" + n);
            }
            assertThat(stuck).isNotDone();
        }
    }

    @Test
    void aKilledOrSilentBrowserFailsThatCallAndTheNextOneRecoversAndSaysSo() {
        user.show("<button>Go</button>");
        String ref = user.ref("button \"Go\"");
        var running = user.begin(
                "browse_eval",
                "{expression: %s, timeout_ms: 60000}",
                "fetch('/begun'); new Promise(r => window.r = r)");
        eventually(() -> user.site.requests().stream().anyMatch(line -> line.startsWith("/begun")));
        mainProcess().destroyForcibly();
        running.join().failedWith("browser_closed");
        assertThat(user.show("<button>Other</button>").text()).contains("state was lost");
        user.snapshot();
        user.call("browse_click", "{target: %s}", ref).failedWith("stale_ref");

        ProcessHandle frozen = mainProcess();
        user.scratch.run(user.scratch.environment(), "/bin/sh", "-c", "kill -STOP " + frozen.pid());
        user.call("browse_click", "{target: 'Other', timeout_ms: 500}").failedWith("timeout");
        assertThat(user.show("<p>Again").text()).contains("stopped answering", "state was lost");
        assertThat(frozen.isAlive()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"browser", "renderer"})
    void noBlankPageStandsInForOneThatWasLost(String victim) {
        user.show("<p>Saving");
        List<ProcessHandle> doomed = victim.equals("browser")
                ? List.of(mainProcess())
                : user.browserProcesses().stream()
                        .filter(process -> ScratchUser.commandLineOf(process).contains("--type=renderer"))
                        .toList();
        assertThat(doomed).isNotEmpty();
        doomed.forEach(ProcessHandle::destroyForcibly);
        eventually(() ->
                user.ok("browse_status", "{}").metadata().required("pages").isEmpty());

        user.call("browse_wait", "{text: 'Saving', gone: true}").failedWith("browser_closed");
        user.call("browse_console", "{}").failedWith("browser_closed");
        user.ok("browse_cookies", "{action: 'get'}");
        user.show("<p>Saved");
        user.ok("browse_wait", "{text: 'Saved'}");
        user.ok("browse_close", "{}");
        assertThat(user.ok("browse_snapshot", "{}").text()).contains("about:blank");
    }

    @Test
    void anIdleBrowserIsClosedAndTheNextReplySaysSo() {
        user.scratch.configure("browser: {idle_timeout_ms: 1}");
        user.show("<p>x");
        eventually(() -> user.browserProcesses().isEmpty());
        assertThat(user.show("<p>y").text()).contains("idle browser was closed");
    }

    @Test
    void attachingUsesTheUsersLoginAndTabsAndLeavesTheirBrowserAsItWas() throws IOException {
        Path data = user.scratch.home().resolve(".config/chromium");
        String theirs = user.site.page(
                "<title>Theirs</title><script>document.cookie = 'login=1'</script><button onclick='window.hit = 1'>Go</button>");
        var command = new ArrayList<>(List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--no-sandbox",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync"));
        command.addAll(List.of("--remote-debugging-port=0", "--user-data-dir=" + data, theirs));
        ChildProcess browser = user.scratch.start(user.scratch.environment(), command.toArray(String[]::new));
        eventually(() -> !user.site.requests().isEmpty() && Files.exists(data.resolve("DevToolsActivePort")));
        String address = "http://127.0.0.1:"
                + Files.readAllLines(data.resolve("DevToolsActivePort")).getFirst();
        try (var denied = new BrowserTestSite()) {
            user.scratch.configure("browser: {denied_origins: ['" + denied.origin() + "']}");
            assertThat(user.ok("browse_open", "{cdp_url: %s, url: %s}", address, user.site.page("<title>Ours</title>"))
                            .string("attached"))
                    .isEqualTo("true");
            eventually(() -> user.eval("document.cookie").equals("login=1"));
            user.call("browse_open", "{url: %s}", user.site.redirect(denied.page("no")))
                    .failedWith("policy_denied");
            assertThat(denied.requests()).isEmpty();
        }
        Matcher tab = Pattern.compile("(tab-\\w+) \\(the user's\\): \"Theirs\"")
                .matcher(user.ok("browse_tabs", "{action: 'list'}").text());
        assertThat(tab.find()).isTrue();
        user.ok("browse_tabs", "{action: 'select', page: %s}", tab.group(1));
        user.click("Go");
        assertThat(user.eval("hit")).isEqualTo("1");
        user.call("browse_cookies", "{action: 'clear'}").failedWith("policy_denied");
        user.ok("browse_close", "{}");

        user.ok("browse_open", "{cdp_url: 'auto'}");
        assertThat(user.ok("browse_tabs", "{action: 'list'}").text())
                .contains("Theirs")
                .doesNotContain("Ours");
        assertThat(browser.handle().isAlive()).isTrue();
        ToolClient confined = ToolClient.of(
                user.toolbox.connect(user.scratch.caller("confined").sandboxOnly(true)));
        confined.call("browse_open", "{cdp_url: %s}", address).failedWith("policy_denied");
    }

    @Test
    void aBrowserThatCannotStartOrBeReachedSaysWhy() {
        Path broken = ScratchUser.write(
                user.scratch.root().resolve("broken"), "#!/bin/sh\necho 'missing libfoo' >&2\nexit 1\n");
        assertThat(broken.toFile().setExecutable(true)).isTrue();
        user.scratch.configure("browser: {executable: " + broken + ", firefox_executable: " + broken + "}");
        assertThat(user.call("browse_open", "{}")
                        .failedWith("browser_launch_failed")
                        .text())
                .contains("missing libfoo");
        assertThat(user.call("browse_open", "{headless: false}")
                        .failedWith("browser_launch_failed")
                        .text())
                .contains("DISPLAY");
        user.call("browse_open", "{cdp_url: %s}", user.site.origin()).failedWith("browser_launch_failed");
        assertThat(user.call("browse_open", "{browser: 'firefox'}")
                        .failedWith("browser_launch_failed")
                        .text())
                .contains("missing libfoo");
        assertThat(user.call("browse_open", "{browser: 'webkit'}")
                        .failedWith("driver_unavailable")
                        .text())
                .contains("install webkit");
        assertThat(user.ok("browse_status", "{}").text()).contains("install webkit", "No browser is running");
    }
}
