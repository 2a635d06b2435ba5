package dev.deskhand.app.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class HostSetupTest {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private HostSetup setup(InstallTarget host, String role, boolean hooks) {
        return new HostSetup(
                host, scratch.environment(), List.of(SourceTree.launcher().toString()), role, "", false, hooks, false);
    }

    private static void apply(List<HostFileChange> edits) {
        edits.stream().filter(edit -> !edit.isEmpty()).forEach(edit -> edit.apply());
    }

    @Test
    void ourHooksJoinTheUsersAndLeaveWithoutATrace() throws IOException {
        String original = """
                {
                  "model": "large", // mine
                  "hooks": {
                    "Stop": [
                      {"hooks": [{"type": "command", "command": "other hook claude-code"}]}
                    ]
                  }
                }
                """.replace("\n", "\r\n");
        Path file = ScratchUser.write(scratch.home().resolve(".claude/settings.json"), original);
        apply(setup(InstallTarget.CLAUDE_CODE, "old", true).installing());
        apply(setup(InstallTarget.CLAUDE_CODE, "it's new", true).installing());

        JsonNode hooks = new HooksFormat().parse(Files.readString(file)).path("hooks");
        assertThat(hooks.path("Stop").findValuesAsString("command"))
                .satisfiesExactly(
                        theirs -> assertThat(theirs).isEqualTo("other hook claude-code"),
                        ours -> assertThat(ours)
                                .contains(SourceTree.launcher().toString())
                                .endsWith(" hook claude-code --role 'it'\\''s new'"));
        assertThat(Stream.of("Bash", "mcp__docs__find", "mcp__deskhand__batch")
                        .filter(Pattern.compile(
                                        hooks.at("/PreToolUse/0/matcher").asString())
                                .asPredicate()))
                .containsExactly("Bash", "mcp__docs__find");
        assertThat(setup(InstallTarget.CLAUDE_CODE, "it's new", true).installing())
                .allMatch(edit -> edit.isEmpty());

        apply(setup(InstallTarget.CLAUDE_CODE, "", true).removing());
        assertThat(Files.readString(file)).isEqualTo(original);
    }

    @Test
    void anAdapterAndAnMcpEntryTakeEachOthersPlace() {
        for (InstallTarget host : List.of(InstallTarget.OPENCODE, InstallTarget.PI, InstallTarget.DSH)) {
            Path config = host.file(scratch.environment());
            apply(setup(host, "", false).installing());
            List<HostFileChange> edits = setup(host, "crew", true).installing();
            apply(edits);
            Path loader = edits.getFirst().file().path();
            assertThat(Files.exists(config)).isEqualTo(host == InstallTarget.DSH);
            assertThat(loader)
                    .content()
                    .contains("adapters/" + host + ".js", "\"role\":\"crew\"")
                    .doesNotContain("--shared");
            assertThat(HostSetup.found(host, scratch.environment()).map(HostSetup::role))
                    .hasValue("crew");

            apply(setup(host, "", false).installing());
            assertThat(config).content().contains("--shared").doesNotContain("adapters", "crew");
            assertThat(Files.exists(loader)).isEqualTo(host == InstallTarget.DSH);
        }
    }

    @ParameterizedTest
    @EnumSource(InstallTarget.class)
    void removingLeavesNoFileThatWasNotThere(InstallTarget host) {
        List<HostFileChange> edits = setup(host, "crew", true).installing();
        apply(edits);
        assertThat(edits.getFirst().file().path()).exists();

        apply(setup(host, "", true).removing());

        assertThat(edits).noneMatch(edit -> Files.exists(edit.file().path()));
    }

    @Test
    void removingKeepsTheUsersOwnEmptyContainers() {
        Path servers = ScratchUser.write(scratch.home().resolve(".claude.json"), "{\n  \"mcpServers\": {}\n}\n");
        Path hooks = ScratchUser.write(
                scratch.home().resolve(".claude/settings.json"), "{\n  \"hooks\": {\n    \"Stop\": []\n  }\n}\n");

        apply(setup(InstallTarget.CLAUDE_CODE, "", true).installing());
        apply(setup(InstallTarget.CLAUDE_CODE, "crew", true).installing());
        apply(setup(InstallTarget.CLAUDE_CODE, "", true).removing());

        assertThat(servers).hasContent("{\n  \"mcpServers\": {}\n}\n");
        assertThat(hooks).hasContent("{\n  \"hooks\": {\n    \"Stop\": []\n  }\n}\n");
    }

    @Test
    void aLeftoverOfRoleboxIsNamed() {
        ScratchUser.write(
                InstallTarget.OPENCODE.file(scratch.environment()),
                "{\"plugin\": [\"rolebox@latest\"], \"theme\": \"rolebox\"}");

        assertThat(new HostDoctor(setup(InstallTarget.OPENCODE, "", true), Optional::empty).ofHost())
                .singleElement()
                .asString()
                .contains("rolebox is still set up under plugin");
    }

    @Test
    void aHookThatIsKilledVetoesTheCall() {
        String line = HookCommandLine.POSIX.of(List.of("sh", "-c", "kill -9 $$ # it's gone"), true);

        assertThat(scratch.attempt(scratch.environment(), "sh", "-c", line).code())
                .isEqualTo(2);
        assertThat(HookCommandLine.of(InstallTarget.CODEX, "Windows 11")
                        .of(List.of("C:\\My Tools\\deskhand.cmd", "hook"), false))
                .isEqualTo("\"C:\\My Tools\\deskhand.cmd\" hook");
        assertThat(HookCommandLine.of(InstallTarget.CLAUDE_CODE, "Windows 11")
                        .of(List.of("C:\\Jo's\\deskhand.cmd", "hook"), false))
                .isEqualTo("& 'C:\\Jo''s\\deskhand.cmd' hook");
    }

    @Test
    void aPlugInOfTheUsersOwnIsNeverOverwrittenOrRemoved() {
        Path file = ScratchUser.write(scratch.home().resolve(".pi/agent/extensions/deskhand.js"), "// Mine.");

        assertThatThrownBy(() -> setup(InstallTarget.PI, "", true).installing()).hasMessageContaining("left as it is");
        apply(setup(InstallTarget.PI, "", true).removing());
        assertThat(file).hasContent("// Mine.");
    }
}
