package dev.deskhand.acceptance.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.testkit.ContainerTestbed;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** What an agent meets with containers and with pods alike. Each test must leave no guest behind. */
@Tag("heavy")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class GuestScenarios {
    ContainerTestbed testbed;
    ScratchUser scratch;

    abstract ContainerTestbed startLab();

    abstract void destroy(String guest);

    abstract boolean hasEnded(String guest);

    @BeforeAll
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void openLab() {
        testbed = startLab();
    }

    @AfterAll
    void closeLab() {
        testbed.close();
    }

    @BeforeEach
    void makeUser() {
        scratch = new ScratchUser();
    }

    @AfterEach
    void nothingIsLeft() {
        try {
            patiently().untilAsserted(() -> assertThat(testbed.guests()).isEmpty());
        } finally {
            scratch.close();
            testbed.guests().forEach(this::destroy);
        }
    }

    McpProcess agent(String... settings) {
        testbed.configure(scratch, settings);
        return McpProcess.deskhand(scratch, scratch.environment());
    }

    static String start(ToolClient agent, String more) {
        return agent.ok("computer_start", "{" + more + (more.isEmpty() ? "" : ", ") + "image: 'desktop'}")
                .string("endpoint")
                .replace("sandbox:", "");
    }

    static ConditionFactory patiently() {
        return await().pollInSameThread().pollInterval(Duration.ofMillis(300)).atMost(Duration.ofSeconds(90));
    }

    @Test
    void aPlainUserEditsAFileAndBrowsesAndTheGuestEndsWithItsAgent() throws IOException {
        testbed.configure(scratch);
        var agent = McpProcess.deskhand(
                scratch, scratch.environment().with("ftp_proxy", "http://me:hunter2@proxy.invalid"));
        String guest = start(agent, "width: 1000, height: 700");
        var checks = new FileChecks(scratch, agent);
        checks.filesGoInAndComeOutWhole();
        checks.inside("! env | grep hunter2");
        agent.ok("computer_launch", "{command: ['sh', '-c', 'xterm & wait']}");
        assertThat(
                        ScratchUser.firstLine(
                                testbed.exec(
                                        guest,
                                        "sh",
                                        "-c",
                                        "echo $(id -u) $(grep -E '^(CapEff|NoNewPrivs)' /proc/self/status) $(touch /x 2>&1 | grep -o Read-only)")))
                .isEqualTo("1000 CapEff: 0000000000000000 NoNewPrivs: 1 Read-only");

        ScratchUser.write(scratch.workspace().resolve("page.html"), "<title>Page</title>");
        agent.ok("computer_files", "{action: 'put', path: 'page.html'}");
        agent.ok("computer_launch", "{command: ['mousepad', 'exchange/page.html'], timeout_ms: 60000}");
        agent.ok("computer_type", "{text: %s}", "<meta charset=utf-8><button>Grüße 你好</button>");
        agent.ok("computer_key", "{keys: ['ctrl', 's'], observe: 'changes'}");
        agent.ok("computer_launch", "{command: ['chromium', 'exchange/page.html'], timeout_ms: 90000}");

        assertThat(agent.ok("computer_find", "{selector: %s, timeout_ms: 30000}", "button[name='Grüße 你好']")
                        .number("matches"))
                .isOne();
        ToolReply shot = agent.ok("computer_screenshot", "{}");
        assertThat(shot.picture().getWidth()).isEqualTo(1000);
        Files.write(
                Path.of("target", getClass().getSimpleName() + ".png"),
                shot.images().getFirst().data());
        assertThat(agent.call("computer_launch", "{command: ['no-such-program']}")
                        .failedWith("launch_failed")
                        .text())
                .contains("no-such-program");
        agent.finish();
        assertThat(testbed.guests()).isEmpty();
    }

    @Test
    void aGuestThatIsDestroyedEndsItsSession() {
        McpProcess agent = agent();
        destroy(start(agent, ""));

        patiently()
                .untilAsserted(() -> assertThat(agent.call("computer_screenshot", "{}")
                                .failedWith("no_such_session")
                                .text())
                        .contains("ended by itself"));
    }

    @Test
    void aGuestWhoseExecutorIsKilledEndsItsSession() {
        McpProcess agent = agent();
        testbed.exec(start(agent, ""), "sh", "-c", "kill -9 $(pgrep -x java)")
                .exit()
                .join();

        patiently()
                .untilAsserted(() -> assertThat(agent.call("computer_screenshot", "{}")
                                .failedWith("no_such_session")
                                .text())
                        .contains("ended by itself"));
    }

    @Test
    void anUnknownOrUnfitImageIsNamed() {
        McpProcess agent = agent();

        assertThat(agent.call("computer_start", "{image: 'localhost/absent:1'}")
                        .failedWith("image_not_found")
                        .text())
                .contains("localhost/absent:1");
        assertThat(agent.call("computer_start", "{image: 'localhost/pause:1'}")
                        .failedWith("sandbox_failed")
                        .text())
                .contains("images/desktop");
        agent.call("computer_start", "{image: '--privileged'}").failedWith("invalid_arguments");
    }

    @Test
    void aGuestWhoseOwnerWasKilledEndsItselfAndIsCollected() {
        McpProcess agent = agent("sandbox_orphan_secs: 20");
        String orphan = start(agent, "");
        agent.child().handle().destroyForcibly();

        patiently().until(() -> hasEnded(orphan));

        McpProcess next = agent();
        String own = start(next, "");
        patiently().untilAsserted(() -> assertThat(testbed.guests()).containsExactly(own));
        assertThat(new SharedRuntimeUser(scratch, scratch.environment())
                        .run("doctor")
                        .output())
                .contains("answers", "1 desktops");
        next.finish();
    }

    @Test
    void theSharedRuntimeFindsItsGuestAgainAndRefillsItsPool() {
        testbed.configure(scratch, "sandbox_pool: 1");
        try (var user = new SharedRuntimeUser(scratch, scratch.environment())) {
            ToolClient calls = user.calls(scratch.environment());
            calls.ok("computer_sessions", "{}");
            String warm = patiently()
                    .until(testbed::guests, names -> names.size() == 1)
                    .getFirst();
            patiently().until(() -> testbed.hasClient(warm));
            assertThat(start(calls, "")).isEqualTo(warm);
            patiently().until(testbed::guests, names -> names.size() == 2);
            calls.ok("computer_launch", "{app: 'mousepad', timeout_ms: 60000}");
            calls.ok("computer_type", "{text: 'unsaved work'}");

            testbed.configure(scratch);
            user.run("serve", "--stop");
            assertThat(testbed.guests()).containsExactly(warm);
            assertThat(calls.ok("computer_observe", "{timeout_ms: 120000}").text())
                    .contains("unsaved work");
            user.killRuntime();
            assertThat(calls.ok("computer_observe", "{timeout_ms: 120000}").text())
                    .contains("unsaved work");
            calls.ok("computer_stop", "{}");
        }
    }
}
