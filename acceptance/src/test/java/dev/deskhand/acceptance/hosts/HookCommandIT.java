package dev.deskhand.acceptance.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolReply;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;

/** {@code deskhand hook} and the adapters' link, with no host around them. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HookCommandIT {
    private final ScratchUser scratch = new ScratchUser();
    private final Environment environment =
            scratch.environment().with("PATH", SourceTree.nodePrograms() + ":" + System.getenv("PATH"));
    private final SharedRuntimeUser user = new SharedRuntimeUser(scratch, environment);

    @BeforeAll
    void writeRoles() {
        Path roles = new UserFolders(environment).config().resolve("roles");
        ScratchUser.write(roles.resolve("free/role.yaml"), "{name: Free, prompt: Anything goes.}");
        ScratchUser.write(roles.resolve("crew/role.yaml"), """
                name: Crew
                prompt: Work.
                tools: {write: false, computer_sessions: false}
                permission: {webfetch: ask}
                subagents: [{name: Watch, prompt: Look., tools: {bash: false}}]
                copilot: {enabled: true, max_continuations: 1, rules: [{id: more, match: {contains: more}, action: continue, reply: Go on.}]}
                hooks: {custom: [{name: gentle, module: gentle.js, events: [tool.execute.before], filter: {tools: [bash]}}]}
                """);
        ScratchUser.write(
                roles.resolve("crew/gentle.js"),
                "export const onToolBefore = (_, { args }) => { args.command = `nice ${args.command}`; };");
    }

    @AfterAll
    void end() {
        try (scratch) {
            user.close();
        }
    }

    /** The inputs follow Claude Code's documentation; the program itself is not run. */
    @Test
    void claudeCodesEventsGetTheirAnswers() {
        assertThat(hook("PreToolUse", "tool_name: 'Write', tool_input: {}")
                        .at("/hookSpecificOutput/permissionDecision")
                        .asString())
                .isEqualTo("deny");
        assertThat(hook("PreToolUse", "tool_name: 'Bash', tool_input: {command: 'ls'}")
                        .path("hookSpecificOutput"))
                .isEqualTo(TestArguments.of("{updatedInput: {command: 'nice ls'}, hookEventName: 'PreToolUse'}"));
        assertThat(hook("PostToolUseFailure", "tool_name: 'Edit', error: 'String to replace not found'")
                        .toString())
                .contains("additionalContext", "[EDIT ERROR]");
        assertThat(hook("StopFailure", "error: 'rate_limit'").isMissingNode()).isTrue();
        assertThat(Json.parse(user.run("hook", "--metrics").output())
                        .at("/byCategory/edit_error")
                        .asInt())
                .isOne();
    }

    @Test
    void claudeCodeIsToldOnlyWhatIsTrue() {
        String file = "throw new Error('ENOENT: permission denied, invalid JSON');".repeat(2000);

        assertThat(hook(
                                "PostToolUse",
                                "tool_name: 'Edit', tool_response: {originalFile: "
                                        + Json.write(file.substring(0, 60_000)) + "}")
                        .isMissingNode())
                .isTrue();
        assertThat(hook(
                                "PostToolUse",
                                "tool_name: 'Read', tool_response: {type: 'image', file: {base64: '"
                                        + "A".repeat(60_000) + "'}}")
                        .isMissingNode())
                .isTrue();
        assertThat(hook(
                                "PostToolUse",
                                "tool_name: 'Read', tool_response: {type: 'text', file: {content: '"
                                        + "A".repeat(60_000) + "'}}")
                        .toString())
                .contains("about 1500");
        assertThat(hook("SessionStart", "source: 'startup'")
                        .at("/hookSpecificOutput/additionalContext")
                        .asString())
                .contains("<role>\nWork.", "deskhand--crew--watch");
    }

    @Test
    void claudeCodeAsksAndHoldsItsSubAgents() {
        assertThat(verdict("tool_name: 'WebFetch', tool_input: {url: 'https://example.org'}"))
                .isEqualTo("ask");
        String child = "agent_id: 'c', agent_type: 'deskhand--crew--watch', ";
        assertThat(verdict(child + "tool_name: 'PowerShell'")).isEqualTo("deny");
        assertThat(verdict(child + "tool_name: 'Agent', tool_input: {subagent_type: 'general-purpose'}"))
                .isEqualTo("deny");
        assertThat(verdict(child + "tool_name: 'Write'")).isEmpty();
        assertThat(verdict("agent_id: 'd', agent_type: 'deskhand--free', tool_name: 'Write'"))
                .isEqualTo("deny");
        assertThat(verdict("agent_id: 'e', agent_type: 'deskhand--gone', tool_name: 'Read'"))
                .isEqualTo("deny");
    }

    @Test
    void claudeCodeIsContinuedOnlyWhenIdleAndUpToTheCapAcrossARestart() {
        String said = "last_assistant_message: 'More to do', ";
        assertThat(hook("Stop", said + "background_tasks: [{id: 't', type: 'subagent'}]")
                        .isMissingNode())
                .isTrue();
        assertThat(hook("Stop", said + "background_tasks: []"))
                .isEqualTo(
                        TestArguments.of(
                                "{hookSpecificOutput: {additionalContext: '[copilot-auto: rule:more] Go on.', hookEventName: 'Stop'}}"));

        user.run("serve", "--stop");

        assertThat(hook("Stop", said + "background_tasks: []").isMissingNode()).isTrue();
    }

    @Test
    void withNoRuntimeThePolicyAndTheHooksStillDecide() {
        Path blocked = ScratchUser.write(scratch.root().resolve("not-a-folder"), "");
        Environment broken = environment.with("DESKHAND_DATA_DIR", blocked.toString());
        String call = "{\"hook_event_name\": \"PreToolUse\", \"session_id\": \"s\", \"tool_name\": \"%s\"}";

        assertThat(piped(call.formatted("Write"), broken).output()).contains("\"deny\"", "may not use write");
        assertThat(piped(call.formatted("Read"), broken))
                .extracting(ScratchUser.Ran::code, ScratchUser.Ran::output)
                .containsExactly(0, "");
    }

    private String verdict(String members) {
        return hook("PreToolUse", members)
                .at("/hookSpecificOutput/permissionDecision")
                .asString("");
    }

    @Test
    void noMistakeLooksLikeAVeto() {
        assertThat(piped("{\"hook_event", environment).output()).contains("systemMessage", "not JSON");
        assertThat(user.run("hook", "codex", "--rolle").code()).isOne();
        Path blocked = ScratchUser.write(scratch.root().resolve("a-file"), "");
        ScratchUser.Ran ran = piped("{}", environment.with("DESKHAND_DATA_DIR", blocked.toString()));
        assertThat(ran.code()).isOne();
        assertThat(ran.errors()).contains("runtime_unavailable");
    }

    @Test
    void neitherAChildNorAnotherAgentEscapesTheRole() {
        try (McpProcess adapter = adapter("--role", "crew")) {
            for (String session : List.of("{id: 'a'}", "{id: 'b', parent: 'a'}", "{id: 'c', agent: 'free'}")) {
                call(adapter, "computer_sessions", "{}", TestArguments.of(session))
                        .failedWith("policy_denied");
            }
        }
        try (McpProcess adapter = adapter()) {
            call(adapter, "computer_sessions", "{}", TestArguments.of("{id: 'd', agent: 'crew'}"))
                    .failedWith("policy_denied");
            call(adapter, "computer_sessions", "{}", TestArguments.of("{id: 'e', parent: 'd'}"))
                    .failedWith("policy_denied");
            call(adapter, "computer_sessions", "{}", TestArguments.of("{id: 'f'}"))
                    .succeeded();
        }
    }

    @Test
    void aWorkspacesLanguageServersEndWhenItsLastSessionMovesOrEnds() {
        Path first = ScratchUser.write(scratch.root().resolve("first/run.sh"), "greet() { :; }\n")
                .getParent();
        try (McpProcess adapter = adapter()) {
            for (String id : List.of("moves", "ends")) {
                JsonNode session = TestArguments.of("{id: %s, directory: %s}", id, first);
                assertThat(call(adapter, "lsp_document_symbols", "{filePath: 'run.sh'}", session)
                                .text())
                        .contains("greet");
            }
            ProcessHandle runtime = user.runtime();
            BooleanSupplier serving = () -> runtime.descendants()
                    .anyMatch(child -> child.info().commandLine().orElse("").contains("bash-language-server"));

            adapter.request("event", TestArguments.of("{type: 'ended', session: {id: 'ends', directory: %s}}", first));
            await().during(Duration.ofMillis(500)).until(serving::getAsBoolean);
            adapter.request(
                    "event",
                    TestArguments.of(
                            "{type: 'working-directory/change', session: {id: 'moves', directory: %s}}",
                            scratch.workspace()));
            await().atMost(Duration.ofSeconds(30)).until(() -> !serving.getAsBoolean());
        }
    }

    @Test
    @Tag("heavy")
    void aFrozenRuntimeDelaysAHostOnceAndIsTakenBackWhenItThaws() {
        Path script = ScratchUser.write(scratch.root().resolve("host.mjs"), """
                import { createInterface } from "node:readline";
                import { Link } from "%s";
                const link = new Link("pi", { role: "crew" }, () => {});
                for await (const line of createInterface({ input: process.stdin })) {
                  const answer = await link.tell({ id: "s" }, { type: "before", tool: "write" });
                  const { content } = await link.call({ id: "s" }, "lsp_servers", {});
                  console.log(JSON.stringify({ ...JSON.parse(line), denied: "denial" in answer, text: content[0].text }));
                }
                """.formatted(
                        SourceTree.root().resolve("adapters/link.js").toUri()));
        try (var host = new JsonLinesTestProcess(scratch.start(environment, "node", script.toString()))) {
            Supplier<JsonNode> step = () -> {
                host.say("{step: 'done'}");
                return host.until("/step", "done");
            };
            assertThat(step.get().path("denied").asBoolean()).isTrue();
            String pid = "" + user.runtime().pid();
            scratch.run(environment, "sh", "-c", "kill -STOP " + pid);
            try {
                JsonNode frozen = step.get();
                assertThat(frozen.path("denied").asBoolean()).isTrue();
                assertThat(frozen.path("text").asString()).startsWith("Error: runtime_unavailable");
                assertThat(piped("{}", environment).errors()).contains("this hook was skipped");
            } finally {
                scratch.run(environment, "sh", "-c", "kill -CONT " + pid);
            }
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> !step.get().path("text").asString().startsWith("Error"));
        }
    }

    private JsonNode hook(String event, String members) {
        JsonNode input = TestArguments.of("{hook_event_name: '" + event + "', session_id: 's', " + members + "}");
        ScratchUser.Ran ran = piped(input.toPrettyString(), environment);
        assertThat(ran.code()).as(ran.errors()).isZero();
        return Json.parse(ran.output());
    }

    private ScratchUser.Ran piped(String input, Environment variables) {
        String script = "printf %s \"$1\" | \"$0\" hook claude-code --role crew";
        return scratch.attempt(
                variables, "sh", "-c", script, SourceTree.launcher().toString(), input);
    }

    private McpProcess adapter(String... flags) {
        return new McpProcess(scratch.start(
                environment,
                Stream.concat(Stream.of(SourceTree.launcher().toString(), "hook", "dsh"), Stream.of(flags))
                        .toArray(String[]::new)));
    }

    private static ToolReply call(McpProcess adapter, String tool, String arguments, JsonNode session) {
        JsonNode params =
                TestArguments.of("{name: %s, arguments: %s, session: %s}", tool, TestArguments.of(arguments), session);
        return ToolReply.ofMcp(adapter.request("tools/call", params).required("result"));
    }
}
