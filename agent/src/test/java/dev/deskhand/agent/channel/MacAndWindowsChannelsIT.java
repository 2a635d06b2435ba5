package dev.deskhand.agent.channel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The programs of macOS and Windows cannot run here, so stand-ins record what they would be given. */
class MacAndWindowsChannelsIT {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final Path bin = scratch.root().resolve("bin");

    private TestNotificationSender on(ChannelPlatform platform, String program) {
        Path standIn = ScratchUser.write(bin.resolve(program), """
                #!/bin/sh
                printf '%s\\0' "$@" >arguments
                printf '%s\\0' "$NOTICE_TITLE" "$NOTICE_BODY" "$NOTICE_SOUND" . >variables
                """);
        assertThat(standIn.toFile().setExecutable(true)).isTrue();
        return new TestNotificationSender(
                scratch,
                platform,
                scratch.environment().with("PATH", bin.toString()).with("SystemRoot", bin.toString()));
    }

    private List<String> given(String kind) throws IOException {
        return List.of(Files.readString(scratch.workspace().resolve(kind)).split("\0"));
    }

    @Test
    void macosGetsTheTextAsArgumentsOfAFixedScript() throws IOException {
        on(ChannelPlatform.MACOS, "osascript").to("system_toast", "{}");
        assertThat(given("arguments")).endsWith("--", TestNotificationSender.TITLE, TestNotificationSender.BODY);
        assertThat(given("arguments").subList(0, 6)).noneMatch(part -> part.contains("made"));
        on(ChannelPlatform.MACOS, "terminal-notifier").to("system_toast", "{}");
        assertThat(given("arguments"))
                .containsExactly(
                        "-title", "\\" + TestNotificationSender.TITLE, "-message", "\\" + TestNotificationSender.BODY);
        Path sound = ScratchUser.write(scratch.workspace().resolve("-a.aiff"), "");
        on(ChannelPlatform.MACOS, "afplay").to("sound", "{soundPath: '-a.aiff'}");
        assertThat(given("arguments")).containsExactly(sound.toString());
    }

    @Test
    void powerShellGetsTheTextOnlyInVariables() throws IOException {
        TestNotificationSender send = on(ChannelPlatform.WINDOWS, "System32/WindowsPowerShell/v1.0/powershell.exe");
        send.to("system_toast", "{}");
        assertThat(given("variables")).startsWith(TestNotificationSender.TITLE, TestNotificationSender.BODY);
        assertThat(given("arguments")).noneMatch(part -> part.contains("made") || part.contains("\""));
        Path sound = ScratchUser.write(scratch.workspace().resolve("it's.wav"), "");
        send.to("sound", "{soundPath: %s}", sound.toString());
        assertThat(given("variables")).contains(sound.toString());
        assertThat(given("arguments")).noneMatch(part -> part.contains("it's"));
    }

    @Test
    void cmdGetsVariablesWithNoneOfItsSyntax() throws IOException {
        on(ChannelPlatform.WINDOWS, "System32/cmd.exe").to("custom_command", "{command: %s}", "echo %NOTICE_BODY%");
        assertThat(given("arguments")).containsExactly("/d", "/s", "/c", "\"echo %NOTICE_BODY%\"");
        assertThat(given("variables").get(1)).contains("touch made").doesNotContainPattern("[&|<>^%!\"()\n]");
    }
}
