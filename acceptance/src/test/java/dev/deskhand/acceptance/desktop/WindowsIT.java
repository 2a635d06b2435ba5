package dev.deskhand.acceptance.desktop;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class WindowsIT {
    @AutoClose
    private static final Stage STAGE = new Stage(1280, 800);

    private final ToolClient deskhand = STAGE.deskhand;

    private ToolReply arrange(ProbeWindow probe, String change) {
        return deskhand.call("computer_window", "{window_id: %s, " + change + "}", probe.windowId());
    }

    @Test
    void aTitleCannotForgeALineOfTheList() {
        try (ProbeWindow probe = ProbeWindow.titled("Évil\n99\tBank").start(STAGE.display)) {
            ToolReply list = deskhand.ok("computer_windows", "{app: 'éVIL'}");
            assertThat(list.text().lines())
                    .hasSize(2)
                    .first()
                    .asString()
                    .startsWith(probe.windowId() + "\tÉvil 99 Bank\t");
            assertThat(deskhand.ok("computer_windows", "{app: 'nothing'}").number("count"))
                    .isZero();
        }
    }

    @Test
    void aWindowIsMovedResizedMaximisedRestoredAndClosed() {
        try (ProbeWindow probe = ProbeWindow.titled("Mover").start(STAGE.display)) {
            arrange(probe, "action: 'move', x: 200, y: 150").succeeded();
            JsonNode placed = TestArguments.of("{x: 200, y: 150, w: 500, h: 350}");
            assertThat(arrange(probe, "action: 'resize', w: 500, h: 350")
                            .metadata()
                            .path("bounds"))
                    .isEqualTo(placed);
            deskhand.ok("computer_click", "{x: 210, y: 170}");
            ProbeWindow.Event press = probe.awaitEvents("press", 1).getFirst();
            assertThat(List.of(press.x(), press.y())).containsExactly(10, 20);

            assertThat(arrange(probe, "action: 'maximize'")
                            .metadata()
                            .at("/bounds/w")
                            .asInt())
                    .isEqualTo(1280);
            assertThat(arrange(probe, "action: 'restore'").metadata().path("bounds"))
                    .isEqualTo(placed);
            assertThat(arrange(probe, "action: 'close'").succeeded().string("closed"))
                    .isEqualTo("true");
            assertThat(probe.process().exit().join()).isZero();
        }
    }

    @Test
    void aSizeThatTheManagerRefusesIsReportedAsItReallyIs() {
        try (ProbeWindow probe = ProbeWindow.titled("Fixed").fixedSize().start(STAGE.display)) {
            ToolReply reply = arrange(probe, "action: 'resize', w: 900, h: 700");
            assertThat(reply.text()).contains("is 400x300", "did not grant 900x700");
            assertThat(reply.string("granted")).isEqualTo("false");
            arrange(probe, "action: 'maximize'").failedWith("window_refused");
        }
    }

    @Test
    void anInstalledApplicationIsLaunchedAndItsQuestionOnClosingIsReported() {
        ToolReply launched = deskhand.ok("computer_launch", "{app: 'mousepad', timeout_ms: 60000}");
        ProcessHandle editor = ProcessHandle.of(launched.number("pid")).orElseThrow();
        try {
            assertThat(editor.info().command().orElseThrow()).endsWith("mousepad");
            deskhand.ok("computer_type", "{text: 'unsaved', window_id: %s}", launched.number("window_id"));
            patiently().until(() -> deskhand.ok("computer_windows", "{}").text().contains("\t*"));
            ToolReply closing =
                    deskhand.call("computer_window", "{window_id: %s, action: 'close'}", launched.number("window_id"));
            assertThat(closing.text()).contains("still open");
        } finally {
            editor.destroyForcibly();
        }
    }

    @Test
    void theRealDesktopRunsNoCommand() {
        Path marker = STAGE.scratch.root().resolve("ran");
        deskhand.call("computer_launch", "{command: ['touch', %s]}", marker).failedWith("policy_denied");
        assertThat(deskhand.call("computer_launch", "{app: %s}", "touch " + marker)
                        .ok())
                .isFalse();
        assertThat(marker).doesNotExist();
    }
}
