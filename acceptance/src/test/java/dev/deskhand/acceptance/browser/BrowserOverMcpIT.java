package dev.deskhand.acceptance.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The browser tools in the built product. */
class BrowserOverMcpIT {
    private static final String PAGE = "data:text/html,<button onclick='this.textContent=`Done`'>Go</button>";

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    @Test
    void listingToolsAndUsingChromiumLoadNoPlaywrightClassAndCodesReachTheClient() throws IOException {
        Path loaded = scratch.root().resolve("classes.log");
        Environment logging = scratch.environment().with("_JAVA_OPTIONS", "-Xlog:class+load:file=" + loaded);
        try (var server = McpProcess.deskhand(scratch, logging)) {
            assertThat(server.tools().toString()).contains("browse_snapshot");
            ToolReply batch = server.ok(
                    "batch",
                    "{steps: [{tool: 'browse_open', args: {url: %s}}, {tool: 'browse_click', args: {target: 'Go', observe: 'changes'}}]}",
                    PAGE);
            assertThat(batch.text()).contains("~ button \"Done\"");
            server.call("browse_click", "{target: 'e99'}").failedWith("stale_ref");
            server.finish();
        }
        assertThat(Files.readString(loaded)).contains("CdpEngine").doesNotContain("com.microsoft.playwright");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cdp", "playwright"})
    void theBrowserAndItsDriverEndWhenDeskhandIsKilled(String driver) {
        scratch.configure("browser: {driver: " + driver + "}");
        try (var server = McpProcess.deskhand(scratch, scratch.environment())) {
            assertThat(server.ok("browse_open", "{url: %s}", PAGE).string("driver"))
                    .isEqualTo(driver);
            List<ProcessHandle> started = server.child().handle().descendants().toList();
            assertThat(started)
                    .anyMatch(process -> ScratchUser.commandLineOf(process).contains("--type=renderer"));
            server.child().handle().destroyForcibly();
            // A process that has ended but was not yet reaped has no command line.
            patiently()
                    .untilAsserted(() -> assertThat(started.stream().map(ScratchUser::commandLineOf))
                            .allMatch(String::isEmpty));
        }
    }
}
