package dev.deskhand.acceptance.config;

import static dev.deskhand.testkit.TestWaits.patiently;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.SourceTree;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the built product does with a {@code config.yaml} that is easy to misread. */
class ConfigurationIT {
    private static final String HOOKS = """
            hooks:
              custom:
                - name: no-clicks
                  module: deny.js
                  events: [tool.execute.before]
                  filter: {tools: [%s]}
            """;

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final Environment environment =
            scratch.environment().with("PATH", SourceTree.nodePrograms() + ":" + System.getenv("PATH"));
    private final List<String> requested = new CopyOnWriteArrayList<>();
    private final HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final String origin = "http://127.0.0.1:" + site.getAddress().getPort();

    ConfigurationIT() throws IOException {
        site.createContext("/", exchange -> {
            requested.add(exchange.getRequestURI().getQuery() + "");
            byte[] page = "<meta charset=utf-8><form><label>Key <input type=password name=key></label></form>"
                    .getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "text/html");
            exchange.sendResponseHeaders(200, page.length);
            try (exchange) {
                exchange.getResponseBody().write(page);
            }
        });
        site.start();
    }

    @AfterEach
    void stopSite() {
        site.stop(0);
    }

    @Test
    void anAliasInADenyListDeniesWhatItsAnchorNames() {
        scratch.configure("""
                browser:
                  secrets: {shop: {value: unused, origins: [&host "%s"]}}
                  denied_origins: [*host]
                """.formatted(origin));

        try (var server = McpProcess.deskhand(scratch, environment)) {
            assertThat(server.call("browse_open", "{url: %s}", origin)
                            .failedWith("policy_denied")
                            .text())
                    .contains("denied_origins");
        }
        assertThat(requested).isEmpty();
    }

    @Test
    void anAliasWithoutAnAnchorClosesTheBrowser() {
        Path file = scratch.configure("browser:\n  denied_origins: [*host]\n");

        assertClosed(file + " line 2: a value starts with *");
    }

    @Test
    void aStarInAHooksFilterClosesWhatTheHooksGuardInsteadOfDroppingThem() {
        Path file = scratch.configure(HOOKS.formatted("*_click"));

        assertClosed(file + " line 6: a value starts with *");
        try (var _ = new SharedRuntimeUser(scratch, environment)) {
            String event =
                    "{\"hook_event_name\": \"PreToolUse\", \"session_id\": \"s\", \"tool_name\": \"Bash\", \"tool_input\": {}}";
            ScratchUser.Ran hook = scratch.attempt(
                    environment,
                    "sh",
                    "-c",
                    "printf %s \"$1\" | \"$0\" hook claude-code",
                    SourceTree.launcher().toString(),
                    event);
            assertThat(Json.parse(hook.output())
                            .at("/hookSpecificOutput/permissionDecision")
                            .asString())
                    .isEqualTo("deny");
            assertThat(hook.output()).contains(file + " line 6");
        }
    }

    @Test
    void hooksRunInAFileWithAliases() {
        Path file = scratch.configure(HOOKS.formatted("&tool browse_click, *tool"));
        ScratchUser.write(
                file.resolveSibling("deny.js"), "export const onToolBefore = (ctx) => ctx.deny('no clicks');");

        try (var server = McpProcess.deskhand(scratch, environment)) {
            assertThat(server.call("browse_click", "{target: 'Go'}")
                            .failedWith("policy_denied")
                            .text())
                    .contains("no clicks");
        }
    }

    @Test
    void oneLatin1ByteClosesTheBrowserInsteadOfChangingASecret() throws IOException {
        Path file = scratch.configure(secret());
        Files.write(file, "# café\n".getBytes(ISO_8859_1), StandardOpenOption.APPEND);

        assertClosed(file + " line 3: it is not UTF-8 (save it as UTF-8)");
    }

    @Test
    void aSecretInAFileSavedOnWindowsReachesTheSiteAsItWasWritten() {
        scratch.configure("\uFEFF" + (secret() + "# café\n").replace("\n", "\r\n"));

        try (var server = McpProcess.deskhand(scratch, environment)) {
            server.ok("browse_open", "{url: %s}", origin);
            server.ok("browse_type", "{target: 'label=Key', secret: 'shop', submit: true}");
            patiently().untilAsserted(() -> assertThat(requested).contains("key=pässwörd"));
        }
    }

    private String secret() {
        return "browser:\n  secrets: {shop: {value: pässwörd, origins: [\"" + origin + "\"]}}\n";
    }

    private void assertClosed(String cause) {
        try (var server = McpProcess.deskhand(scratch, environment)) {
            assertThat(server.tools().toString()).doesNotContain("\"browse_open\"", "\"computer_click\"");
            assertThat(server.call("browse_open", "{url: %s}", origin)
                            .failedWith("policy_denied")
                            .text())
                    .contains(cause);
        }
        assertThat(requested).isEmpty();
        ScratchUser.Ran doctor = scratch.deskhand(environment, "doctor", "--roles");
        assertThat(doctor.output()).contains("broken  Configuration: " + cause);
        assertThat(doctor.code()).isOne();
    }
}
