package dev.deskhand.app.product;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolTraits;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.desktop.control.PauseSwitch;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Walks the whole catalogue, so that no new tool escapes the emergency stop or a recording unnoticed. */
class ToolTraitsTest {
    /** A family that is not listed here must give each of its tools traits. */
    private static final Set<String> TOUCH_NO_SCREEN =
            Set.of("lsp", "session", "graph", "batch", "flow", "hook", "signal");

    /** Each changes at most a file or a permission, which a flow has no use for. */
    private static final Set<String> UNRECORDED = Set.of("computer_permissions", "browse_screenshot");

    /** None sends input, and a user who has paused may still want a sandbox's files saved and the sandbox ended. */
    private static final Set<String> UNSTOPPED =
            Set.of("computer_permissions", "browse_screenshot", "computer_start", "computer_stop", "computer_files");

    @AutoClose
    private final ScratchUser user = new ScratchUser();

    @AutoClose
    private final AssembledProduct product = new AssembledProduct();

    private List<Tool<?>> onScreens() {
        return product.toolbox().families().stream()
                .filter(family -> !TOUCH_NO_SCREEN.contains(family.name()))
                .flatMap(family -> family.tools().stream())
                .toList();
    }

    private Stream<Tool<?>> acting() {
        return onScreens().stream().filter(tool -> tool.effect() != Tool.Effect.READS);
    }

    @Test
    void everyToolThatWorksOnAScreenHasTraits() {
        assertThat(onScreens())
                .isNotEmpty()
                .allSatisfy(tool -> assertThat(tool.traits()).as(tool.name()).isPresent());
    }

    @Test
    void everyToolThatDoesMoreThanReadIsRecorded() {
        assertThat(acting().filter(tool ->
                                tool.traits().filter(ToolTraits::recorded).isEmpty())
                        .map(Tool::name))
                .containsExactlyInAnyOrderElementsOf(UNRECORDED);
    }

    @Test
    void everyToolThatDoesMoreThanReadIsRefusedDuringAPause() {
        user.configure("{computerUse: true, browseUse: true}");
        Caller caller = user.caller("a");
        ToolConnection connection = product.toolbox().connect(caller);
        assertThat(new PauseSwitch(caller.folders()).engage()).isTrue();
        // No tool takes the second name, so one that gets past the stop fails on its arguments and does nothing.
        JsonNode arguments = TestArguments.of("{text: 'x', no_such_argument: 1}");

        assertThat(acting().map(Tool::name)
                        .filter(name -> !connection.call(name, arguments).failedWith(Code.PAUSED)))
                .containsExactlyInAnyOrderElementsOf(UNSTOPPED);
    }
}
