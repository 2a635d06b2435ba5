package dev.deskhand.agent.dispatch;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostPayload;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.core.config.WorkspaceTrust;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.ToolFamily;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Users' hook modules, in real Node. */
class HookModulesIT {
    @AutoClose
    private final DispatcherFixture fixture = new DispatcherFixture();

    private void hook(String events, String source) {
        fixture.file("hook.js", source);
        fixture.role("hooks: {custom: [{name: one, module: hook.js, events: [" + events + "], config: {size: 3}}]}");
    }

    @Test
    void aDeclaredHookSeesOnlyItsToolsAndHasItsConfiguration() {
        fixture.file("hooks/spelling.js", """
                import { basename } from "node:path";
                export async function onToolAfter(ctx, input) {
                  if (input.output == null) ctx.inject([ctx.hookName, ctx.config.level, ctx.sessionID, ctx.agent, basename("/a/b")].join());
                }
                """);
        fixture.role("""
                hooks:
                  builtin:
                    empty_response: false
                    bash_file_read_guard: true
                  custom:
                    - name: spelling
                      description: Looks at what was saved.
                      events: [tool.execute.after]
                      module: hooks/spelling.js
                      filter:
                        tools: [save, save_all]
                      priority: 20
                      phase: before
                      config:
                        level: strict
                """);
        for (String tool : List.of("load", "save")) {
            fixture.tell(new HostEvent.AfterTool(tool, Json.object(), new HostPayload(Json.parse("null")), false));
            assertThat(fixture.injected()).isEqualTo(tool.equals("save") ? "spelling,strict,s1,crew,b" : "");
        }
        assertThat(fixture.injected()).isEmpty();
        assertThat(fixture.profiles.diagnose(fixture.caller)).isEmpty();
    }

    @Test
    void phasesSurroundTheBuiltInHooksAndPrioritiesOrderEach() {
        fixture.file("name.cjs", "module.exports = { onToolBefore: (ctx) => ctx.inject(ctx.hookName) };");
        fixture.role("""
                hooks:
                  builtin: {bash_file_read_guard: true}
                  custom:
                    - &hook {name: late, module: name.cjs, events: tool.execute.before, priority: 60}
                    - {<<: *hook, name: first-of-equals, priority: 1}
                    - {<<: *hook, name: second-of-equals, priority: 1}
                    - {<<: *hook, name: early, priority: 99, phase: before}
                """);
        fixture.before("bash", "{command: 'cat x'}");

        assertThat(fixture.injected().lines().map(line -> line.split(" ")[0]))
                .containsExactly("early", "[GUARD]", "first-of-equals", "second-of-equals", "late");
    }

    @Test
    void aHookEditsTheSystemPrompt() {
        hook("system.transform", """
                export function onSystemTransform(ctx, { system }) {
                  ctx.inject(ctx.getBlocks().map((block) => block.tag).join());
                  ctx.replaceBlock("mood", "<mood>calm</mood>");
                  ctx.removeBlock("role");
                  system.push("Be brief.");
                }
                """);
        assertThat(fixture.system("Plain.", "<mood>wild</mood>"))
                .containsExactly("Plain.", "<mood>calm</mood>", "Be brief.", "text,mood,role");
    }

    @Test
    void aHookSeesMessagesEventsFunctionsAndChildren() {
        fixture.file("hook.js", """
                export const onChatMessage = (ctx, { text }) => ctx.inject(`${text} ${ctx.getFunctionState("plan").phase}`);
                export const onEvent = (ctx, { type, properties }) =>
                  ctx.inject(`${type} ${properties.sessionID} ${JSON.stringify(ctx.getDispatchState())}`);
                """);
        fixture.role("""
                hooks:
                  custom: [{name: a, module: hook.js, events: [chat.message, event], filter: {eventTypes: [session.idle]}}]
                """);
        assertThat(fixture.user("|plan| Think.").text()).isEqualTo("Think.");
        var child = new HostSession(fixture, "s2", "s1", null, fixture.scratch.caller("test:s2"));
        fixture.dispatcher.handle(child, new HostEvent.UserMessage("Help."));
        fixture.idle("Done.");

        assertThat(fixture.injected()).isEqualTo("""
                Think. active
                session.idle s1 {"activeTaskCount":1,"tasks":[{"id":"s2","status":"running","subagent":""}]}""");
    }

    @Test
    void hooksWrapOurOwnToolsForAPlainClient() {
        hook("tool.execute.before, tool.execute.after", """
                export function onToolBefore(ctx, input) {
                  if (input.args.word === "bad") ctx.deny("mind your tongue");
                  input.args.word += "!";
                }
                export const onToolAfter = (ctx, { output }) => ctx.inject(`after ${output}`);
                """);
        var said = new ArrayList<String>();
        try (var toolbox = new Toolbox(List.of(new Echo(said)), List.of(fixture.dispatcher))) {
            ToolClient client = ToolClient.of(
                    toolbox.connect(fixture.scratch.caller("plain").actingAs("crew")));

            assertThat(client.ok("echo", "{word: 'hi'}").text()).isEqualTo("hi!\nafter hi!");
            assertThat(client.call("echo", "{word: 'bad'}")
                            .failedWith("policy_denied")
                            .text())
                    .contains("mind your tongue");
            assertThat(ToolClient.of(toolbox.connect(fixture.scratch.caller("roleless")))
                            .ok("echo", "{word: 'x'}")
                            .text())
                    .isEqualTo("x");
            assertThat(said).containsExactly("hi!", "x");
        }
    }

    @Test
    void aRoleWithNoHooksOfItsOwnStillHasTheBuiltInOnes() {
        fixture.role("");
        var said = new ArrayList<String>();
        try (var toolbox = new Toolbox(List.of(new Echo(said)), List.of(fixture.dispatcher))) {
            ToolClient client = ToolClient.of(
                    toolbox.connect(fixture.scratch.caller("plain").actingAs("crew")));

            assertThat(client.ok("echo", "{word: 'hi'}").text()).isEqualTo("hi");
            assertThat(client.ok("echo", "{word: %s}", "x".repeat(50_000)).text())
                    .contains("about 12500 tokens");
            assertThat(said).hasSize(2);
        }
    }

    @Test
    void aHookThatGoesWrongCostsOnlyItself() {
        var ways = List.of(
                "throw new Error('no')",
                "await new Promise(() => {})",
                "for (;;) {}",
                "process.exit(3)",
                "setTimeout(() => { throw 1; }); Promise.reject(2)",
                "(await import('node:fs')).writeSync(1, '@deskhand {'); console.log('noise')",
                "this is no JavaScript");
        var yaml = new StringBuilder("hooks:\n  custom:\n");
        for (int i = 0; i < ways.size(); i++) {
            fixture.file(i + ".js", "export async function onChatMessage() { " + ways.get(i) + " }");
            yaml.append("    - {name: h%d, module: %d.js, events: [chat.message], timeout_ms: 400}\n".formatted(i, i));
        }
        fixture.file("good.js", "let n = 0; export const onChatMessage = (ctx) => ctx.inject(`count ${++n}`);");
        fixture.role(yaml + "    - {name: good, module: good.js, events: [chat.message]}");

        fixture.user("One.");
        fixture.user("Two.");
        assertThat(fixture.injected()).isEqualTo("count 1\ncount 2");
    }

    @Test
    void nodeIsStartedAgainAfterAHookKillsIt() {
        hook("chat.message", """
                export const onChatMessage = (ctx, { text }) =>
                  text === "die" ? new Promise(() => process.kill(process.pid, "SIGKILL")) : ctx.inject(text);
                """);
        fixture.user("die");
        fixture.user("live");
        assertThat(fixture.injected()).isEqualTo("live");
    }

    @Test
    void anEditToAnImportedFileReloadsTheModule() {
        fixture.file("package.json", "{\"type\": \"commonjs\"}");
        fixture.file("lib/word.mjs", "export default 'old';");
        hook("chat.message", """
                import { appendFileSync } from "node:fs";
                import word from "./lib/word.mjs";
                export const onLoad = (ctx) => appendFileSync("life", `load ${word} ${ctx.config.size};`);
                export const onDispose = (ctx) => appendFileSync("life", `dispose ${word} ${ctx.hookName};`);
                export const onChatMessage = (ctx) => ctx.inject(word);
                """);
        fixture.user("Hello.");
        fixture.file("lib/word.mjs", "export default 'newer';");
        fixture.user("Hello.");
        assertThat(fixture.injected()).isEqualTo("old\nnewer");

        fixture.node.close();
        assertThat(fixture.read("life").split(";"))
                .containsExactlyInAnyOrder("load old 3", "dispose old one", "load newer 3", "dispose newer one");
    }

    @Test
    void aProjectsModulesRunOnlyWhileTheyAreAsTheUserTrustedThem() {
        Path project = fixture.scratch.workspace().resolve(".deskhand");
        ScratchUser.write(project.resolve("roles/crew/role.yaml"), """
                {name: Crew, prompt: Hi, hooks: {custom: [{name: role, module: ../../say.js, events: [chat.message]}]}}""");
        ScratchUser.write(project.resolve("config.json"), """
                {"hooks": {"custom": [{"name": "project", "module": "say.js", "events": ["chat.message"]}]}}""");
        ScratchUser.write(project.resolve("say.js"), "export const onChatMessage = (ctx) => ctx.inject(ctx.hookName);");
        fixture.user("Hello.");
        assertThat(fixture.injected()).isEmpty();

        var trust = new WorkspaceTrust(fixture.caller.folders());
        fixture.roles.of(fixture.caller).requests().forEach(request -> request.grant(trust));
        HookConfigFiles.trustRequest(fixture.caller).orElseThrow().grant(trust);
        patiently().untilAsserted(() -> {
            fixture.user("Hello.");
            assertThat(fixture.injected()).isEqualTo("project\nrole");
        });

        ScratchUser.write(project.resolve("say.js"), "(await import('node:fs')).writeFileSync('ran', 'yes');");
        fixture.user("Hello.");
        assertThat(fixture.injected()).isEmpty();
        assertThat(fixture.read("ran")).isEmpty();
    }

    @Test
    void theDoctorNamesTheLineOfEachMistake() {
        fixture.file("functions/odd.md", "---\ngate: {any: [user_approval, {not: evidnce_met}]}\n---\nOdd.");
        fixture.role("""
                hooks:
                  builtin: {edit_eror: true}
                  custom:
                    - {name: lost, module: nowhere.js, events: [event]}
                  recovery:
                    json_error: {chain: [{strategy: pray}]}
                copilot:
                  rules:
                    - {id: a, match: {contains: x}, action: dance}
                    - {id: b, match: {pattern: "(?i)x"}, action: skip}
                functions: [odd]
                """);
        assertThat(fixture.profiles.diagnose(fixture.caller))
                .extracting(finding -> finding.subject().replaceAll(".* line ", ""))
                .containsExactlyInAnyOrder("2", "4", "6", "8", "11", "12");
    }

    record Word(@Arg("Any word") String word) {}

    private record Echo(List<String> said) implements ToolFamily {
        @Override
        public String name() {
            return "echo";
        }

        @Override
        public List<Tool<?>> tools() {
            return List.of(Tool.of("echo", Tool.Effect.READS, "Echoes.", Word.class, (given, _) -> {
                said.add(given.word());
                return Result.of(given.word());
            }));
        }
    }
}
