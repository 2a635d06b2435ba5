package dev.deskhand.agent.channel;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ToastChannelIT {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    @ParameterizedTest
    @ValueSource(strings = {"notify-send", "gdbus"})
    void aToastReachesARealDaemonAsPlainText(String sender) throws IOException {
        var display =
                TestDisplay.start(scratch, TestDisplay.Option.NO_ACCESSIBILITY, TestDisplay.Option.NO_WINDOW_MANAGER);
        Path bin = Files.createDirectories(scratch.root().resolve("bin"));
        Files.createSymbolicLink(
                bin.resolve(sender), scratch.environment().program(sender).orElseThrow());
        var send = new TestNotificationSender(
                scratch, ChannelPlatform.LINUX, display.environment().with("PATH", bin.toString()));
        assertThatExceptionOfType(Failure.class)
                .as("with no daemon")
                .isThrownBy(() -> send.to("system_toast", "{}"))
                .withMessageContaining(sender + " ended with code");

        Path config = ScratchUser.write(scratch.home().resolve("dunstrc"), "[global]\nmarkup = full\n");
        display.start("dunst", "-config", config.toString());
        await().atMost(Duration.ofSeconds(60))
                .until(() -> scratch.attempt(display.environment(), "dunstctl", "is-paused")
                                .code()
                        == 0);
        send.to("system_toast", "{}");

        patiently().until(() -> display.run("dunstctl", "count", "displayed").strip(), "1"::equals);
        display.run("dunstctl", "close-all");
        JsonNode shown = Json.parse(display.run("dunstctl", "history")).at("/data/0/0");
        assertThat(shown.at("/appname/data").asString()).isEqualTo("Deskhand");
        assertThat(shown.at("/summary/data").asString()).isEqualTo(TestNotificationSender.TITLE);
        assertThat(shown.at("/body/data").asString())
                .isEqualTo(TestNotificationSender.BODY
                        .replace("&", "&amp;")
                        .replace("<", "&lt;")
                        .replace(">", "&gt;"));
    }
}
