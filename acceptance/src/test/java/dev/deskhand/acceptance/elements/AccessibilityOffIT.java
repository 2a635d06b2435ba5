package dev.deskhand.acceptance.elements;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.acceptance.elements.ElementsFixture.Kit;
import dev.deskhand.acceptance.elements.ElementsFixture.Program;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolReply;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A login session whose accessibility is off, as it is by default. */
class AccessibilityOffIT {
    @AutoClose
    private final ElementsFixture fixture = ElementsFixture.onDisplay(TestDisplay.Option.NO_ACCESSIBILITY);

    private JsonNode status() {
        return fixture.client.ok("computer_status", "{}").metadata().path("accessibility");
    }

    private void startBus() {
        assertThat(status().path("cure").asString()).contains("at-spi2-core");
        fixture.display.start("/usr/libexec/at-spi-bus-launcher", "--launch-immediately", "--a11y=0");
        patiently().until(() -> status().path("reason").asString().contains("switched off"));
    }

    @Test
    void statusDoctorAndTheErrorGiveACommandThatWorksAndNobodyRunsItUnasked() {
        startBus();
        String command = status().path("cure").asString().split("`")[1];
        Program form = fixture.start("", fixture.command(Kit.QT6));
        assertThat(fixture.client
                        .call("computer_observe", "{window_id: %s}", form.window())
                        .failedWith("no_tree")
                        .text())
                .contains(command);
        assertThat(fixture.client
                        .ok("computer_observe", "{window_id: %s, include_image: true}", form.window())
                        .images())
                .hasSize(1);
        assertThat(fixture.scratch
                        .attempt(
                                fixture.display.environment(),
                                SourceTree.launcher().toString(),
                                "doctor")
                        .output())
                .contains(command);
        assertThat(status().path("enabled").asBoolean()).isFalse();
        fixture.display.run("sh", "-c", command);
        assertThat(status().path("enabled").asBoolean()).isTrue();
    }

    @Test
    void launchGivesQtAndChromiumWhatTheyNeedToExposeATree() {
        startBus();
        Map<String, String> programs = Map.of(
                "qtform",
                "env QT_QUICK_BACKEND=software /usr/lib/qt6/bin/qml "
                        + fixture.scratch.workspace().resolve("form.qml"),
                "webform",
                fixture.browser());
        programs.forEach((name, command) -> {
            ScratchUser.write(
                    fixture.scratch.home().resolve(".local/share/applications/" + name + ".desktop"),
                    "[Desktop Entry]\nType=Application\nName=" + name + "\nExec=" + command + "\n");
            ToolReply launched =
                    fixture.client.ok("computer_launch", "{app: %s, timeout_ms: 90000, observe: 'changes'}", name);
            assertThat(launched.text()).contains("\n+ ");
            new Program(fixture, launched.number("window_id"), launched.number("pid"), null)
                    .element("check_box[name='Subscribe']");
        });
        assertThat(status().path("enabled").asBoolean()).isFalse();
    }
}
