package dev.deskhand.acceptance.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ScriptedModel;
import dev.deskhand.testkit.ScriptedModel.Step;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestDisplay;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/** What every real host must show. It learns of Deskhand from {@code deskhand install} alone. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class HostScenario {
    @SuppressWarnings("InlineFormatString") // The tests refer to it.
    private static final String ROLE = """
            name: Keeper
            prompt: You keep the {{lighthouse}}. Use `signal` when done.
            tools: {computer_click: false, Write: false, lsp_format_document: false}
            subagents:
              - {name: Referee, prompt: You referee the keeper., model: %s/judge}
            """;

    final ScratchUser scratch = new ScratchUser();
    final ScriptedModel model = new ScriptedModel();
    Environment environment;
    SharedRuntimeUser user;

    /** Its name for {@code deskhand install}. */
    abstract String host();

    /** Writes the settings that point the host at the model, and returns what else it needs in its environment. */
    abstract Map<String, String> configure();

    /** Starts a session with this message, and returns when the host has taken it or has ended. */
    abstract void run(String message);

    /** A call of the host's shell tool. */
    abstract Step.Use shell(String command);

    /** A call of the host's own tool that creates this file. */
    abstract Step.Use create(Path file);

    /** The name of the mock's provider. */
    String provider() {
        return "mock";
    }

    Step.Use deskhand(String tool, String arguments) {
        return new Step.Use("", tool, TestArguments.of(arguments));
    }

    boolean takesNewArguments() {
        return true;
    }

    void installed() {}

    @BeforeAll
    final void install() {
        environment = TestDisplay.start(scratch, 640, 480).environment();
        configure().forEach((name, value) -> environment = environment.with(name, value));
        user = new SharedRuntimeUser(scratch, environment);
        scratch.configure("""
                notifications:
                  idleDelayMs: 0
                  throttle: {windowMs: 0}
                  channels: [{kind: file, path: %s}]
                """.formatted(noticeFile()));
        role("");
        ScratchUser.Ran ran = user.run("install", host(), "--role", "keeper");
        assertThat(ran.code()).as(ran.errors()).isZero();
        installed();
    }

    @AfterAll
    final void end() {
        try (scratch;
                model) {
            user.close();
        }
    }

    @Test
    void aToolsImageArrivesAndTheUserHearsOfIdleness() {
        role("");
        List<String> sent = converse("Look.", deskhand("computer_screenshot", "{}"), new Step.Say("A dark screen."));

        assertThat(sent).hasSize(2);
        assertThat(sent.get(0)).contains("You keep the {{lighthouse}}.").doesNotContain("data:image/");
        assertThat(sent.get(1)).contains("data:image/png;base64,", "Screenshot ID");
        assertThat(notices()).singleElement().satisfies(notice -> {
            assertThat(notice.path("eventType").asString()).isEqualTo("idle");
            assertThat(notice.path("lastUserMessage").asString()).isEqualTo("Look.");
            assertThat(notice.path("lastAssistantMessage").asString()).isEqualTo("A dark screen.");
        });
    }

    @Test
    void aHookInjectsAndChangesArgumentsAndTheSystemPrompt() {
        ScratchUser.write(roleFolder().resolve("hooks/log.js"), """
                let calls = 0;
                export const onChatMessage = (ctx, { text }) => ctx.inject(`${ctx.config.word} heard ${text}`);
                export function onToolBefore(ctx, { tool, args }) {
                  if (tool === "bash" && args.command.includes("ebb")) args.command = args.command.replace("ebb", "tide");
                }
                export const onSystemTransform = (ctx, { system }) => system.push("Mind the {{rocks}}.");
                export function onToolAfter(ctx, { tool, output }) {
                  ctx.inject(`call ${++calls} was ${tool}, ${JSON.stringify(output).includes("tide-42") ? "wet" : "dry"}`);
                }
                """);
        role("""
                hooks:
                  custom:
                    - name: log
                      module: hooks/log.js
                      events: [chat.message, tool.execute.before, tool.execute.after, system.transform]
                      config: {word: Gull}
                """);
        List<String> sent = converse(
                "Ahoy.",
                shell("echo " + (takesNewArguments() ? "ebb" : "tide") + "-$((6*7))"),
                deskhand("computer_displays", "{}"),
                new Step.Say("Logged."));

        assertThat(sent).hasSize(3);
        assertThat(sent.get(0)).contains("Gull heard Ahoy.");
        assertThat(sent.get(2)).containsOnlyOnce("Mind the {{rocks}}.");
        assertThat(sent.get(1)).contains("call 1 was bash, wet");
        assertThat(sent.get(2)).contains("call 2 was computer_displays, dry").doesNotContain("call 3");
    }

    @Test
    void thePolicyDeniesOurToolAndTheHosts() {
        role("");
        Path file = scratch.workspace().resolve("forbidden.txt");
        List<String> sent =
                converse("Try.", deskhand("computer_click", "{x: 1, y: 1}"), create(file), new Step.Say("I may not."));

        assertThat(sent.get(1).split("policy_denied")).hasSize(2);
        assertThat(sent.get(2).split("policy_denied")).hasSize(3);
        assertThat(file).doesNotExist();
    }

    @Test
    void patternsHoldAndNothingRunsWithoutTheConsentItNeeds() {
        role("permission: {bash: {'touch *': deny, 'mkdir *': ask}}");

        List<String> sent = converse(
                "Try.",
                shell("cd . && touch by-pattern"),
                shell("mkdir unasked"),
                shell("echo free-$((6*7))"),
                new Step.Say("So."));

        assertThat(sent.get(1)).contains("policy_denied", "touch *");
        assertThat(sent.get(3)).contains("free-42");
        assertThat(scratch.workspace().resolve("by-pattern")).doesNotExist();
        assertThat(scratch.workspace().resolve("unasked")).doesNotExist();
    }

    @Test
    void aHookOnAKindSeesTheHostsToolAndOneThatDiesFailsTheCall() {
        ScratchUser.write(roleFolder().resolve("hooks/guard.js"), "export const onToolBefore = () => process.exit(3);");
        ScratchUser.write(roleFolder().resolve("role.yaml"), """
                name: Keeper
                prompt: Keep.
                hooks: {custom: [{name: guard, module: hooks/guard.js, events: [tool.execute.before], filter: {tools: [edit, write]}}]}
                """);
        Path file = scratch.workspace().resolve("unguarded.txt");

        List<String> sent = converse("Try.", create(file), shell("echo free-$((6*7))"), new Step.Say("So."));

        assertThat(sent.get(1)).contains("the hook guard gave no verdict");
        assertThat(sent.get(2)).contains("free-42");
        assertThat(file).doesNotExist();
    }

    /** Last, since the events that waited meanwhile arrive at any time after it. */
    @Test
    @Tag("heavy")
    @Order(Integer.MAX_VALUE)
    void thePolicyHoldsWhileTheRuntimeIsFrozen() {
        role("");
        user.run("call", "computer_sessions");
        String runtime = "" + user.runtime().pid();
        Path file = scratch.workspace().resolve("meanwhile.txt");
        Function<String, Step> signalling = signal -> _ -> {
            scratch.run(environment, "sh", "-c", "kill -" + signal + " " + runtime);
            return signal.equals("STOP") ? create(file) : new Step.Say("Thawed.");
        };

        model.script(signalling.apply("STOP"), shell("echo free-$((6*7))"), signalling.apply("CONT"));
        try {
            run("Try.");
            await().atMost(Duration.ofMinutes(2)).until(() -> model.requests().size() == 3);
        } finally {
            scratch.run(environment, "sh", "-c", "kill -CONT " + runtime);
        }

        assertThat(model.requests().getLast().toString()).contains("policy_denied", "free-42");
        assertThat(file).doesNotExist();
    }

    @Test
    void aFunctionEndsOnItsSignal() {
        ScratchUser.write(
                roleFolder().resolve("functions/report.md"),
                "---\ncontinue_until: signal_observed(answer)\n---\nReport.");
        role("functions: [report]");

        List<String> sent = converse(
                "|report| Begin.",
                new Step.Say("Soon."),
                deskhand("signal", "{type: 'answer'}"),
                new Step.Say("Done."));

        assertThat(sent).hasSize(3);
        assertThat(sent.get(1)).contains("[auto-continue 1/5 for report]");
        assertThat(sent.get(2)).contains("Noted: answer");
    }

    @Test
    void aRuleContinuesUntilAnotherStopsIt() {
        role("""
                copilot:
                  enabled: true
                  rules:
                    - {id: hold, match: {contains: YOUR CALL}, action: skip}
                    - {id: more, match: {pattern: '\\d+ lamps? left'}, action: continue, reply: Light the next lamp.}
                """);
        List<String> sent = converse(
                "Light up.",
                new Step.Say("2 lamps left"),
                new Step.Say("1 lamp left"),
                new Step.Say("0 lamps left, your call"));

        assertThat(sent).hasSize(3);
        assertThat(sent.get(2).split(Pattern.quote("[copilot-auto: rule:more] Light the next lamp.")))
                .hasSize(3);
        assertThat(notices()).hasSize(1);
    }

    @Test
    void aFunctionContinuesUntilItsConditionHolds() {
        ScratchUser.write(roleFolder().resolve("functions/polish.md"), """
                ---
                params: {what: brass}
                continue_until: tool_observed(bash)
                ---
                Polish the {what} until it shines.
                """);
        role("functions: [polish]");
        List<String> sent = converse(
                "|polish:lens| Begin.", new Step.Say("Soon."), shell("echo polished"), new Step.Say("It shines."));

        assertThat(sent).hasSize(3);
        assertThat(sent.get(0)).contains("Polish the lens until it shines.");
        assertThat(sent.get(1)).contains("[auto-continue 1/5 for polish]");
    }

    /** Runs one session to its idle or error notice, and returns what the model was sent. */
    final List<String> converse(String message, Step... script) {
        model.script(script);
        ScratchUser.write(noticeFile(), "");
        run(message);
        await().atMost(Duration.ofSeconds(90))
                .untilAsserted(() -> assertThat(notices())
                        .as(
                                "notices after %d requests; the log: %s",
                                model.requests().size(), runtimeLog())
                        .anyMatch(notice -> notice.path("eventType").asString().matches("idle|error")));
        return model.requests().stream().map(JsonNode::toString).toList();
    }

    /** Rewrites the role with these further keys. A running Deskhand sees that at the next message. */
    final void role(String more) {
        ScratchUser.write(roleFolder().resolve("role.yaml"), ROLE.formatted(provider()) + more);
    }

    final Path roleFolder() {
        return new UserFolders(scratch.environment()).config().resolve("roles/keeper");
    }

    final List<JsonNode> notices() {
        return read(noticeFile()).lines().map(Json::parse).toList();
    }

    final Path noticeFile() {
        return scratch.root().resolve("notices.jsonl");
    }

    final String runtimeLog() {
        return read(user.folder().resolve("log"));
    }

    static String read(Path file) {
        try {
            return Files.exists(file) ? Files.readString(file) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
