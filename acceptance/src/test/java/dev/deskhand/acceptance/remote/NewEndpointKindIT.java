package dev.deskhand.acceptance.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.LiveConfig;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.DesktopDrivers;
import dev.deskhand.desktop.driver.EndpointConnector;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.memory.InMemoryDesktop;
import dev.deskhand.desktop.session.ComputerSettings;
import dev.deskhand.desktop.session.EndpointUrl;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolClient;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A kind of endpoint that the product does not know needs a connector and its registration, and nothing else. */
class NewEndpointKindIT {
    private final ScratchUser scratch = new ScratchUser();
    private final KioskConnector kiosks = new KioskConnector();
    private final AssembledProduct product =
            new AssembledProduct(List.of(), drivers -> drivers.endpoints(() -> kiosks, "kiosk"));

    private static final class KioskConnector implements EndpointConnector {
        private final Map<String, InMemoryDesktop> byLogin = new ConcurrentHashMap<>();

        @Override
        public Desktop open(
                DesktopDrivers.Request.Remote request, Caller caller, LiveConfig config, Deadline deadline) {
            String token = config.section(ComputerSettings.SECTION)
                    .remote()
                    .tokenFor(EndpointUrl.parse(request.endpoint()))
                    .orElse("none");
            return byLogin.computeIfAbsent(
                    request.endpoint() + " " + token, _ -> new InMemoryDesktop(request.endpoint()));
        }
    }

    @AfterEach
    void stop() {
        try (scratch) {
            product.close();
        }
    }

    @Test
    void theToolsReachItWithItsTokenAndUnderTheUsersRules() {
        scratch.configure(
                "computer:\n  endpoint_tokens: {'kiosk://lobby:7': open}\n  allowed_endpoints: ['kiosk://lobby:*']\n");
        var agent = ToolClient.of(product.toolbox().connect(scratch.caller("agent")));

        agent.call("computer_start", "{endpoint: 'kiosk://vault:7'}").failedWith("policy_denied");
        assertThat(agent.ok("computer_start", "{endpoint: 'KIOSK://Lobby:7/'}").string("endpoint"))
                .isEqualTo("kiosk://lobby:7");
        agent.ok("computer_type", "{text: 'hello'}");
        product.close();

        assertThat(kiosks.byLogin).containsOnlyKeys("kiosk://lobby:7 open");
        InMemoryDesktop lobby = kiosks.byLogin.get("kiosk://lobby:7 open");
        assertThat(lobby.input.received).containsExactly(new Gesture.Type("hello"));
        assertThat(lobby.closed).isTrue();
    }

    @Test
    void anUnknownKindIsRefusedWithTheKindsThatThereAre() {
        var agent = ToolClient.of(product.toolbox().connect(scratch.caller("agent")));

        assertThat(agent.call("computer_start", "{endpoint: 'ftp://lobby'}")
                        .failedWith("invalid_arguments")
                        .text())
                .contains("ws, wss, kiosk");
    }
}
