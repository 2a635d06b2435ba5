package dev.deskhand.acceptance.browser;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A web developer's tools as steps of batches and flows, in the built product. */
class WebDevelopmentIT {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    @Test
    void routesAndEmulationAreRecordedAndReplayedAndABatchStopsWhenItsPageCloses() throws IOException {
        String page = "<h1 id=h></h1><script>h.textContent = `Speaks ${navigator.language}`</script>"
                + "<button onclick='window.deleted = true'>Delete</button><button onclick='window.open(`/popup`)'>Log in</button>";
        // The routes answer every request, so this port never has to.
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var server = McpProcess.deskhand(scratch, scratch.environment())) {
            server.ok("flow_record", "{action: 'start', path: 'shop.yaml'}");
            server.ok("batch", """
                    {steps: [
                      {tool: 'browse_route', args: {url: '*', body: %s}},
                      {tool: 'browse_emulate', args: {locale: 'nb-NO'}},
                      {tool: 'browse_open', args: {url: %s}},
                      {tool: 'browse_wait', args: {text: 'Speaks nb-NO', timeout_ms: 60000}}]}""", page, "http://127.0.0.1:" + silent.getLocalPort() + "/");
            server.ok("flow_record", "{action: 'save'}");
            ScratchUser.Ran replay =
                    scratch.deskhand(scratch.environment(), "replay", "shop.yaml", "--timeout-ms", "60000");
            assertThat(replay.code()).as(replay.errors()).isZero();
            assertThat(scratch.workspace().resolve("shop.yaml"))
                    .content()
                    .contains("browse_route", "browse_emulate", "Speaks nb-NO");

            server.ok("browse_route", "{url: '/popup', body: '<button onclick=window.close()>Allow</button>'}");
            server.ok("browse_click", "{target: 'Log in'}");
            patiently().until(() -> server.ok("browse_status", "{}").number("page_count") == 2);
            server.call("batch", """
                    {steps: [
                      {tool: 'browse_tabs', args: {action: 'select', page: 'popup1'}},
                      {tool: 'browse_click', args: {target: 'Allow', timeout_ms: 60000}},
                      {tool: 'browse_click', args: {target: 'Delete', timeout_ms: 60000}}]}""").failedWith("browser_closed");
            assertThat(server.ok("browse_eval", "{page: 'main', expression: 'window.deleted'}")
                            .text())
                    .contains("undefined");
        }
    }
}
