package dev.deskhand.acceptance.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.desktop.memory.InMemoryDesktop;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.ui.geometry.Rect;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a desktop says of itself must reach an agent through the executor as it does on that machine. */
class RemoteCapabilitiesIT {
    private static final String TOKEN = "the-token-of-this-test-s-executor";
    private static final String GNOME =
            "GNOME shows only the windows of programs that expose elements, and not their order";

    private final ScratchUser scratch = new ScratchUser();
    private final InMemoryExecutor executor = new InMemoryExecutor(TOKEN);
    private final InMemoryDesktop far = executor.desktop();
    private final AssembledProduct product = new AssembledProduct();
    private ToolConnection connection;
    private ToolClient agent;

    @BeforeEach
    void connect() {
        scratch.configure("computer:\n  endpoint_tokens: {'" + executor.address() + "': " + TOKEN + "}\n");
        connection = product.toolbox().connect(scratch.caller("agent"));
        agent = ToolClient.of(connection);
        agent.ok("computer_start", "{endpoint: %s}", executor.address());
    }

    @AfterEach
    void stop() {
        try (scratch;
                executor) {
            product.close();
        }
    }

    @Test
    void aWindowListKeepsItsWarning() {
        far.open("editor", "Notes", new Rect(0, 0, 400, 300));
        assertThat(agent.ok("computer_windows", "{}").text()).contains("Notes").doesNotContain("GNOME");

        far.windows.omission = Optional.of(GNOME);

        assertThat(agent.ok("computer_windows", "{}").text()).contains("Notes", GNOME);
    }

    @Test
    void aLaunchedProgramsWindowIsFound() {
        assertThat(agent.ok("computer_launch", "{app: 'ed'}").text()).contains("Launched: window 1");
    }

    @Test
    void aFrozenProgramIsNamedGetsNoInputAndCanBeEnded() {
        long window = far.open("editor", "Notes", new Rect(0, 0, 400, 300));
        agent.ok("computer_wait", "{window: 'Notes'}");
        far.windows.frozen.add(window);

        assertThat(agent.call("computer_type", "{text: 'a'}")
                        .failedWith("timeout")
                        .text())
                .contains("\"editor\"", "is not responding");
        agent.ok("computer_window", "{window_id: %s, action: 'kill'}", window);

        agent.ok("computer_wait", "{window: 'Notes', gone: true}");
        agent.call("computer_exec", "{command: 'true'}").failedWith("policy_denied");
        assertThat(far.input.received).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Failure.Sent.class)
    void aFailureSaysWhatHadBeenSent(Failure.Sent sent) {
        far.input.onGesture = (_, _) -> {
            throw new Failure(Code.NOT_ACTIONABLE, "a key is held", "try again").withSent(sent);
        };

        Result refused = connection.call("computer_type", TestArguments.of("{text: 'a'}"));

        assertThat(refused.failure().orElseThrow().sent()).isEqualTo(sent);
    }
}
