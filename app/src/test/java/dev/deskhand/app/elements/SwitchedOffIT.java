package dev.deskhand.app.elements;

import static dev.deskhand.testkit.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.elements.Rig.Kit;
import dev.deskhand.app.elements.Rig.Program;
import dev.deskhand.testkit.Reply;
import dev.deskhand.testkit.Repository;
import dev.deskhand.testkit.Scratch;
import dev.deskhand.testkit.TestDisplay;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A login session whose accessibility is off, as it is by default. */
class SwitchedOffIT {
    @AutoClose
    private final Rig rig = Rig.onDisplay(TestDisplay.Option.NO_ACCESSIBILITY);

    private JsonNode status() {
        return rig.client.ok("computer_status", "{}").metadata().path("accessibility");
    }

    private void startBus() {
        assertThat(status().path("cure").asString()).contains("at-spi2-core");
        rig.display.start("/usr/libexec/at-spi-bus-launcher", "--launch-immediately", "--a11y=0");
        patiently().until(() -> status().path("reason").asString().contains("switched off"));
    }

    @Test
    void statusDoctorAndTheErrorGiveACommandThatWorksAndNobodyRunsItUnasked() {
        startBus();
        String command = status().path("cure").asString().split("`")[1];
        Program form = rig.start("", rig.command(Kit.QT6));
        assertThat(rig.client
                        .call("computer_observe", "{window_id: %s}", form.window())
                        .failedWith("no_tree")
                        .text())
                .contains(command);
        assertThat(rig.client
                        .ok("computer_observe", "{window_id: %s, include_image: true}", form.window())
                        .images())
                .hasSize(1);
        assertThat(rig.scratch
                        .attempt(
                                rig.display.environment(), Repository.launcher().toString(), "doctor")
                        .output())
                .contains(command);
        assertThat(status().path("enabled").asBoolean()).isFalse();
        rig.display.run("sh", "-c", command);
        assertThat(status().path("enabled").asBoolean()).isTrue();
    }

    @Test
    void launchGivesQtAndChromiumWhatTheyNeedToExposeATree() {
        startBus();
        Map<String, String> programs = Map.of(
                "qtform",
                "env QT_QUICK_BACKEND=software /usr/lib/qt6/bin/qml "
                        + rig.scratch.workspace().resolve("form.qml"),
                "webform",
                rig.browser());
        programs.forEach((name, command) -> {
            Scratch.write(
                    rig.scratch.home().resolve(".local/share/applications/" + name + ".desktop"),
                    "[Desktop Entry]\nType=Application\nName=" + name + "\nExec=" + command + "\n");
            Reply launched = rig.client.ok("computer_launch", "{app: %s, timeout_ms: 90000, observe: 'changes'}", name);
            assertThat(launched.text()).contains("\n+ ");
            new Program(rig, launched.number("window_id"), launched.number("pid"), null)
                    .element("check_box[name='Subscribe']");
        });
        assertThat(status().path("enabled").asBoolean()).isFalse();
    }
}
