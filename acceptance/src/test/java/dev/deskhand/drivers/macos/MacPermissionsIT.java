package dev.deskhand.drivers.macos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.NativeConnector;
import dev.deskhand.server.executor.DesktopExecutor;
import dev.deskhand.server.executor.ServedDesktop;
import dev.deskhand.server.http.AccessToken;
import dev.deskhand.server.http.HttpListener;
import dev.deskhand.server.http.ListenerAccess;
import dev.deskhand.testkit.ScratchUser;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The whole product above a fake of the binding to macOS. */
class MacPermissionsIT {
    private static final String TOKEN = "the-token-of-this-test-s-executor";

    private final ScratchUser scratch = new ScratchUser();
    private final FakeMac mac = new FakeMac();
    private final AssembledProduct onMac = new AssembledProduct(
            List.of(),
            _ -> new DesktopDrivers(() -> new NativeConnector() {
                @Override
                public Desktop open(Caller caller, Deadline deadline) {
                    return new MacDesktop(mac, caller.environment());
                }

                @Override
                public List<DoctorFinding> diagnose(Caller caller, Deadline deadline) {
                    return List.of();
                }
            }));

    @AfterEach
    void stop() {
        try (scratch) {
            onMac.close();
        }
    }

    @Test
    void aRemoteMacTellsWhatItLacksAndIsAskedForIt() {
        mac.mayCapture = false;
        var served = new ServedDesktop(onMac.sessions(), onMac.imaging(), scratch.caller("executor"), "test");
        var access = new ListenerAccess(InetAddress.getLoopbackAddress(), 0, Set.of(), new AccessToken(TOKEN, true));
        try (var executor = new DesktopExecutor(served, DesktopExecutor.digestOf(TOKEN));
                var listener = new HttpListener(access, executor.routes());
                var user = new ScratchUser();
                var here = new AssembledProduct()) {
            String url = "ws://127.0.0.1:" + listener.url().getPort() + "/ws";
            user.configure("computer:\n  endpoint_tokens:\n    \"" + url + "\": " + TOKEN + "\n");
            ToolConnection agent = here.toolbox().connect(user.caller("agent"));
            assertThat(call(agent, "computer_start", Map.of("endpoint", url)).metadata())
                    .containsKey("session_id");

            assertThat(call(agent, "computer_permissions", Map.of()).text()).contains("capture is not permitted");
            assertThat(mac.prompts).isEmpty();
            assertThat(call(agent, "computer_permissions", Map.of("request", true))
                            .text())
                    .contains("allow Screen Recording", "on the remote machine");
            assertThat(mac.prompts).containsExactly("capture");

            mac.mayCapture = true;

            assertThat(call(agent, "computer_permissions", Map.of()).text())
                    .isEqualTo("Input is permitted, and screen capture is permitted.");
        }
    }

    @Test
    void aStartAsksForScreenRecordingAndFailsWithoutIt() {
        mac.mayCapture = false;
        ToolConnection agent = onMac.toolbox().connect(scratch.caller("agent"));

        assertThat(call(agent, "computer_permissions", Map.of()).text()).contains("capture is not permitted");
        assertThat(mac.prompts).isEmpty();
        assertThat(call(agent, "computer_start", Map.of()).metadata())
                .containsEntry("code", "permission_denied")
                .containsEntry("permission", "screen_capture");
        assertThat(mac.prompts).containsExactly("capture");

        mac.mayCapture = true;

        assertThat(call(agent, "computer_start", Map.of()).ok()).isTrue();
        assertThat(mac.prompts).hasSize(1);
    }

    @Test
    void withThePreflightOffAStartAsksNothingAndACaptureStillFails() {
        mac.mayCapture = false;
        scratch.configure("computer:\n  screen_capture_preflight: false\n");
        ToolConnection agent = onMac.toolbox().connect(scratch.caller("agent"));

        assertThat(call(agent, "computer_start", Map.of()).ok()).isTrue();
        assertThat(call(agent, "computer_screenshot", Map.of()).metadata()).containsEntry("code", "permission_denied");
        assertThat(mac.prompts).isEmpty();
    }

    private static Result call(ToolConnection agent, String tool, Map<String, Object> arguments) {
        return agent.call(tool, Json.tree(arguments));
    }
}
