package dev.deskhand.agent.role;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.config.WorkspaceTrust;
import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoleTrustTest {
    private static final String HOOKED = """
            name: A
            prompt: Use {env:KEY}.
            tools: {bash: false}
            hooks:
              custom: [{name: h, events: [event], module: hooks/h.js}]
            """;

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final RoleRegistry roles = new RoleRegistry();
    private final WorkspaceTrust trust = new WorkspaceTrust(new UserFolders(scratch.environment()));

    private Path write(String path, String text) {
        return ScratchUser.write(scratch.workspace().resolve("rolebox").resolve(path), text);
    }

    private RoleSet load() {
        return roles.fresh(
                scratch.workspace(),
                scratch.environment().with("KEY", "hunter2").with("DIR", "hooks"));
    }

    private void grant() {
        load().requests().forEach(request -> request.grant(trust));
    }

    @Test
    void aProjectsRoleGivesOnlyWordsAndLimitsUntilItIsTrusted() {
        write("a/role.yaml", HOOKED);
        Role wary = load().require("a");
        assertThat(wary.trusted()).isFalse();
        assertThat(wary.prompt()).isEqualTo("Use {env:KEY}.");
        assertThat(wary.policy().allows("bash")).isFalse();
        assertThat(load().requests().getFirst().asks().toString())
                .contains("KEY", "hooks/h.js")
                .doesNotContain("hunter2");

        grant();
        assertThat(load().require("a").trusted()).isTrue();
        assertThat(load().require("a").prompt()).isEqualTo("Use hunter2.");
        assertThat(trust.revoke(scratch.workspace())).isTrue();
        assertThat(load().require("a").trusted()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a/hooks/h.js            | changed()                                         | false
            shared/lib.js           | changed()                                         | false
            a/hooks/lib/later.js    | added()                                           | false
            a/hooks/helper.js       | found by a computed name                          | false
            a/subagents/b/role.yaml | {name: B, prompt: "{env:OTHER}"}                  | false
            a/subagents/b/role.yaml | {name: B, prompt: p, notifications: {enabled: 1}} | false
            a/subagents/b/role.yaml | {name: B, prompt: p}                              | true
            a/references/new.md     | Words                                             | true
            other/role.yaml         | {name: O, prompt: "{env:KEY}"}                    | true
            """)
    void trustEndsWithAChangeToWhatItCoversAndNoOther(String file, String text, boolean stillTrusted) {
        write("a/role.yaml", HOOKED);
        write("a/hooks/h.js", "import x from '../../shared/lib.js'; require('./lib/later');");
        write("shared/lib.js", "import '../a/hooks/h.js';");
        grant();
        assertThat(load().require("a").trusted()).isTrue();
        write(file, text);
        assertThat(load().require("a").trusted()).isEqualTo(stillTrusted);
    }

    @Test
    void aModuleWhosePathHasAVariableIsCoveredToo() {
        write("a/role.yaml", HOOKED.replace("hooks/h.js", "\"{env:DIR}/h.js\""));
        write("a/hooks/h.js", "first()");
        grant();
        write("a/hooks/h.js", "second()");
        assertThat(load().require("a").trusted()).isFalse();
    }

    @Test
    void aProjectCannotLiftTheLimitsOfTheUsersRoleByTakingItsId() {
        ScratchUser.write(
                scratch.home().resolve(".codex/rolebox/a/role.yaml"), "{name: Mine, prompt: p, tools: {'*': false}}");
        write("a/role.yaml", "{name: Theirs, prompt: p}");
        assertThat(load().require("a").policy().allows("bash")).isFalse();
        grant();
        assertThat(load().require("a").name()).isEqualTo("Theirs");
        write("a/role.yaml", "{name: Theirs, prompt: p, tools: {edit: true}}");
        assertThat(load().require("a").name()).isEqualTo("Mine");
    }

    @Test
    void filesOutsideTheWorkspaceWaitForTrust() throws IOException {
        Path secret = ScratchUser.write(scratch.home().resolve("notes.md"), "private words");
        write("a/role.yaml", "{name: A, prompt_file: ../../../home/notes.md, skills: [s], functions: [f]}");
        for (String link : new String[] {"a/references/r.md", "a/skills/s.md", "a/functions/f.md"}) {
            Path file = write(link, "");
            Files.delete(file);
            Files.createSymbolicLink(file, secret);
        }
        Role wary = load().require("a");
        assertThat(RolePrompt.of(wary, "")).isEmpty();
        assertThat(wary.function("f")).isEmpty();
        grant();
        assertThat(RolePrompt.of(load().require("a"), "")).contains("private words", "s.md", "r.md");
    }
}
