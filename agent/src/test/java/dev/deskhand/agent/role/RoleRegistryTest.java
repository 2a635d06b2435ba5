package dev.deskhand.agent.role;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.deskhand.agent.policy.CallPlace;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ScratchUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoleRegistryTest {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final RoleRegistry roles = new RoleRegistry();
    private Environment environment = scratch.environment().with("TEAM", "Harbour");

    private Path write(String path, String text) {
        return ScratchUser.write(scratch.root().resolve(path), text);
    }

    private Path lead(String path, String text) {
        return write("home/.codex/rolebox/lead/" + path, text);
    }

    private RoleSet load() {
        return roles.fresh(scratch.workspace(), environment);
    }

    @Test
    void rolesThatWereReadAgainDifferEvenIfTheySayTheSame() {
        lead("role.yaml", "{name: Lead, prompt: Ship}");
        RoleSet first = load();
        assertThat(load()).isEqualTo(first);

        lead("role.yaml", "{name: Lead, prompt: Ship} # edited");
        assertThat(load()).isNotEqualTo(first);
    }

    @Test
    void aRoleboxFolderLoadsWithAllItsParts() {
        lead("role.yaml", """
                name: Release Lead
                description: Ships for {env:TEAM}.
                version: 2.1.0
                memory: {inject: true}
                graph: {topology: star}
                model: fast
                variant: high
                prompt: loses
                prompt_file: PROMPT.md
                functions: [tidy, shared]
                disable_functions: [loop]
                auto_activate: [tidy]
                locked: true
                skills: [changelog, common]
                references:
                  policy: {path: docs/policy.md, description: What may ship}
                  api: references/deep/api.md
                hooks:
                  builtin: {edit_error: false}
                """);
        lead("PROMPT.md", "Work for {env:TEAM}, not {env:UNSET}.");
        lead("functions/tidy.md", "---\ndescription: Tidies\nparams: {depth: 1}\n---\nTidy {depth} deep.");
        lead("skills/changelog/SKILL.md", "---\ndescription: Writes it\n---\nText");
        lead("skills/changelog/references/form.md", "Form");
        lead("docs/policy.md", "Policy");
        lead("references/deep/api.md", "---\ndescription: The API\n---\n");
        lead("references/deep/terms.md", "Terms");
        write("home/.codex/functions/shared.md", "Shared");
        write("home/.codex/skills/common.md", "Common");
        write("home/.codex/role_config.yaml", "model_aliases: {fast: router/maker/small, router/maker/small: no}");

        Role lead = load().require("lead");
        assertThat(load().findings())
                .extracting(DoctorFinding::detail)
                .containsExactly("memory has no effect", "graph has no effect");
        assertThat(lead.description()).isEqualTo("Ships for Harbour.");
        assertThat(lead.prompt()).isEqualTo("Work for Harbour, not {env:UNSET}.");
        assertThat(lead.model()).contains(new Role.Model("router", "maker/small"));
        assertThat(lead.functions()).map(RoleFunction::name).containsExactly("plan", "execute", "tidy", "shared");
        assertThat(lead.function("tidy").orElseThrow().body()).isEqualTo("Tidy {depth} deep.");
        assertThat(lead.autoActivate()).containsExactly("tidy");
        assertThat(lead.locked()).isTrue();
        assertThat(lead.skills())
                .extracting(
                        RoleSkill::name,
                        RoleSkill::description,
                        RoleSkill::shared,
                        skill -> skill.references().size())
                .containsExactly(tuple("changelog", "Writes it", false, 1), tuple("common", "", true, 0));
        assertThat(lead.references())
                .extracting(RoleReference::name, RoleReference::description)
                .containsExactlyInAnyOrder(
                        tuple("policy", "What may ship"), tuple("api", "The API"), tuple("deep/terms", ""));
        assertThat(lead.source().at("hooks").at("builtin").at("edit_error").place())
                .endsWith("role.yaml line 19");
        assertThat(RolePrompt.of(lead, "")).startsWith("Work for Harbour").contains("changelog/SKILL.md): Writes it");
    }

    @Test
    void childrenAreNamedForTheirNamesAndInheritWholeValues() {
        lead("role.yaml", """
                name: Lead
                prompt: p
                model: a/big
                temperature: 0.2
                tools: {"browse_*": false}
                permission: {deny: [bash]}
                copilot: {enabled: true}
                subagents:
                  - {name: Code  Judge, prompt: first}
                  - {name: code judge, prompt: second}
                  - name: Scout
                    prompt: p
                    model: b/small
                    tools: {lsp_hover: false}
                    subagents:
                      - name: B
                        prompt: p
                        subagents:
                          - name: C
                            prompt: p
                            subagents: [{name: D, prompt: p}]
                """);
        lead("subagents/any/role.yaml", "name: Code Judge\nprompt: from the folder");
        lead("subagents/other/role.yaml", "name: Writer\nprompt_file: own.md");
        lead("subagents/other/own.md", "Write.");

        RoleSet set = load();
        assertThat(set.all())
                .map(Role::id)
                .containsExactly(
                        "lead",
                        "lead--code-judge",
                        "lead--writer",
                        "lead--scout",
                        "lead--scout--b",
                        "lead--scout--b--c");
        assertThat(set.findings()).map(DoctorFinding::detail).containsExactly("children nest at most 3 deep");
        assertThat(set.require("lead--code-judge").prompt()).isEqualTo("second");
        Role writer = set.require("lead--writer");
        assertThat(writer.prompt()).isEqualTo("Write.");
        assertThat(writer.source().at("temperature").json().doubleValue()).isEqualTo(0.2);

        assertThat(writer.policy()
                        .refusal("browse_open", Json.object(), new CallPlace(Path.of("/w"), Path.of("/h")))
                        .orElseThrow()
                        .failure()
                        .reason())
                .contains("lead/role.yaml line 5");
        Role deep = set.require("lead--scout--b--c");
        assertThat(deep.model().orElseThrow()).hasToString("b/small");
        assertThat(List.of("browse_open", "lsp_hover", "bash"))
                .filteredOn(deep.policy()::allows)
                .containsExactly("browse_open");
        assertThat(set.rootOf(deep).id()).isEqualTo("lead");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "work/.deskhand/roles",
                "work/rolebox",
                "home/.config/deskhand/roles",
                "home/.codex/rolebox",
                "home/.config/opencode/rolebox",
                "home/.pi/agent/rolebox",
                "home/.dsh/rolebox"
            })
    void aRoleIsFoundInEachPlace(String place) {
        write(place + "/one/role.yaml", "name: One\nprompt: p");
        assertThat(load().require("one").trusted()).isTrue();
    }

    @Test
    void aProjectsRoleboxFolderTakesThePlaceOfTheHosts() {
        lead("role.yaml", "name: Lead\nprompt: p");
        write("home/.config/deskhand/roles/mine/role.yaml", "name: Mine\nprompt: p");
        write("work/rolebox/theirs/role.yaml", "name: Theirs\nprompt: p");
        assertThat(load().roots()).map(Role::id).containsExactly("theirs", "mine");
    }

    @Test
    void theNamedHostsRoleWinsAndALinkKeepsItsOwnName() throws IOException {
        lead("role.yaml", "name: Of Codex\nprompt: p");
        Path real = write("elsewhere/v2/role.yaml", "name: Of Pi\nprompt: p").getParent();
        Files.createSymbolicLink(
                Files.createDirectories(scratch.root().resolve("pi/rolebox")).resolve("lead"), real);
        environment = environment.with(
                "PI_CODING_AGENT_DIR", scratch.root().resolve("pi").toString());
        assertThat(load().require("lead").name()).isEqualTo("Of Codex");
        environment = environment.with("DESKHAND_HOST", "pi");
        assertThat(load().require("lead").name()).isEqualTo("Of Pi");
    }

    @Test
    void anEditShowsAndABrokenRoleSaysWhyItIsGone() {
        lead("role.yaml", "name: Lead\nprompt: p");
        assertThat(load()).isSameAs(load());
        lead("subagents/new/role.yaml", "name: New\nprompt: p");
        assertThat(load().find("lead--new")).isPresent();
        lead("role.yaml", "name: Lead\nprompt: a: b");
        assertThatExceptionOfType(Failure.class)
                .isThrownBy(() -> load().require("lead--new"))
                .withMessageContaining("role.yaml line 2: it is not valid YAML");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            skills: [none]                       | no skill "none"            | skills/none/SKILL.md
            functions: [none]                    | no function "none"         | functions/none.md
            functions: [../up]                   | is not a name              | not a path
            auto_activate: [none]                | no function "none"         | add it to functions
            references: {a: none.md}             | is no file                 | give a path
            prompt_file: none.md                 | no prompt file             | give a path
            subagents: [{prompt: p}]             | has no name                | name:
            subagents: [{name: a}]               | has no prompt              | prompt_file
            subagents: [{name: a--b, prompt: p}] | cannot have "--"           | rename
            tools: [bash]                        | every tool is denied       | write a map
            tools: {bash: "true"}                | so it denies               | unquoted
            tool: {bash: false}                  | not a known key            | write tools
            permissions: {deny: [bash]}          | not a known key            | write permission
            permission: {denny: [bash]}          | not a known key            | write deny
            tools: {computer_clik: false}        | matches none               | write computer_click
            tools: {computer: false}             | matches none               | write computer_*
            tools: {"compter_*": false}          | matches none               | write computer_*
            tools: {"*_click": false}            | matches none               | only at the end
            mode: main                           | mode is not known          | primary
            recovery: {enabled: true}            | no effect                  | under hooks
            description: "{env:UNSET}"           | UNSET is not set           | set it
            """)
    void theDoctorNamesFileLineAndCure(String line, String cause, String cure) {
        Path file = lead("role.yaml", "name: Lead\nprompt: p\n" + line);
        assertThat(RoleDoctor.examine(load(), List.of("computer_click", "batch")))
                .filteredOn(finding -> finding.level() != DoctorFinding.Level.OK)
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.subject()).isEqualTo(file + " line 3");
                    assertThat(finding.detail()).contains(cause);
                    assertThat(finding.cure()).contains(cure);
                });
    }

    @Test
    void theDoctorLeavesTheHostsToolsAlone() {
        lead("role.yaml", "name: Lead\nprompt: p\ntools: {bash: false, hashline_edit: false}");
        assertThat(RoleDoctor.examine(load(), List.of("computer_click", "batch")))
                .map(DoctorFinding::level)
                .containsExactly(DoctorFinding.Level.OK);
    }
}
