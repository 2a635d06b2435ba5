package dev.deskhand.acceptance.run;

import static dev.deskhand.acceptance.run.JudgeAnswers.answer;
import static dev.deskhand.acceptance.run.JudgeAnswers.choosing;
import static dev.deskhand.acceptance.run.JudgeAnswers.saying;
import static dev.deskhand.testkit.iii.BusEngineDouble.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.tool.CallClient;
import dev.deskhand.core.tool.Progress;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.desktop.control.PauseSwitch;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.OrderForm;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ScriptedModel;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Each way that {@code computer_run} ends, on a real GTK form with a scripted judge. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GoalRunIT {
    private static final String COUNT = "CLICK button \"Count\"";

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    @AutoClose
    private final ScriptedModel model = new ScriptedModel();

    private final TestDisplay display = TestDisplay.start(scratch);
    private final OrderForm form = new OrderForm(display, "order");
    private final AssembledProduct product = new AssembledProduct();
    private final List<String> progress = new CopyOnWriteArrayList<>();

    @BeforeEach
    void useTheModel() {
        configure("openai");
        form.said().clear();
        progress.clear();
    }

    @AfterAll
    void close() {
        product.close();
    }

    @Test
    void doneAfterFillingAndSubmittingWithNoInputShownToTheJudge() {
        model.script(choosing(
                "TYPE_TEXT text_field \"Name\"",
                "TYPE_TEXT text_field \"Key\"",
                "CLICK check_box",
                "CLICK button \"Save\"",
                "DONE",
                "DONE"));
        ToolReply reply = run("done", "inputs: {NAMÉ: 'Ada  Lovelace', password: 'engine-1843'}");
        form.awaitSaid("Name=Ada  Lovelace", "Key=engine-1843", "Urgent=true", "Save pressed");
        assertThat(reply.text())
                .contains("4. CLICK button \"Save\"", "Saved for Ada")
                .doesNotContain("engine-1843");
        assertThat(model.received().toString())
                .contains("Saved for [input NAMÉ]")
                .doesNotContain("Lovelace", "engine-1843");
        assertThat(model.received().getFirst())
                .extracting(ScriptedModel.Request::path, ScriptedModel.Request::key)
                .containsExactly("/v1/chat/completions", "Bearer sk-scripted");
        assertThat(progress).hasSize(4).last().asString().startsWith("4/10 CLICK button \"Save\"");
    }

    @Test
    void aDoneIsAskedAgainIfTheProgramMovedMeanwhile() {
        model.script(
                saying(prompt -> {
                    press("Count");
                    return answer(prompt, "DONE", 0.9);
                }),
                saying(prompt -> answer(prompt, "BLOCKED", 0.9)));
        assertThat(run("blocked", "").number("judge_requests")).isEqualTo(2);
    }

    @Test
    void blockedWhenTheJudgeIsUnsure() {
        configure("anthropic");
        model.script(saying(prompt -> answer(prompt, COUNT, 0.39)));
        assertThat(run("blocked", "").string("reason")).contains("0.39");
        assertThat(model.received().getFirst())
                .extracting(ScriptedModel.Request::path, ScriptedModel.Request::key)
                .containsExactly("/v1/messages", "sk-scripted");
        assertThat(model.received().getFirst().body().propertyNames())
                .containsExactlyInAnyOrder("model", "system", "max_tokens", "messages");
        assertThat(form.said()).isEmpty();
    }

    @Test
    void stalledWhenAFruitlessStepIsChosenAgain() {
        model.script(choosing("CLICK button \"Idle A\"", "CLICK button \"Idle A\""));
        assertThat(run("stalled", "").text()).contains("nothing changed");
        assertThat(form.said()).containsExactly("Idle A pressed");
    }

    @Test
    @Tag("heavy")
    void stalledAfterThreeFruitlessStepsAmongWhichAWaitDoesNotCount() {
        model.script(choosing("CLICK button \"Idle A\"", "WAIT", "CLICK button \"Idle B\"", "CLICK button \"Idle A\""));
        assertThat(run("stalled", "").metadata().path("steps")).hasSize(4);
    }

    @Test
    void needsTextWhenNoOneInputFits() {
        model.script(choosing("TYPE_TEXT text_field \"City\""));
        JsonNode wanted = run("needs_text", "inputs: {city: 'Oslo', 'City:': 'Bergen'}")
                .metadata()
                .path("needs_text");
        assertThat(wanted.path("label").asString()).startsWith("text_field \"City\"");
        assertThat(wanted.path("input_keys")).isEqualTo(TestArguments.of("['city', 'City:']"));
        assertThat(form.said()).isEmpty();
    }

    @Test
    void maxStepsEndsARunThatGoesOnChangingThings() {
        model.script(choosing(COUNT, COUNT, COUNT));
        run("max_steps", "max_steps: 2");
        assertThat(form.said()).containsExactly("Count pressed", "Count pressed");
    }

    @Test
    void deadlineCutsASlowJudgeShortAndSparesOneWithNoTimeLeft() {
        var release = new CompletableFuture<String>();
        model.script(saying(_ -> release.join()));
        assertThat(run("deadline", "timeout_ms: 900").number("judge_requests")).isZero();
        run("deadline", "timeout_ms: 2000");
        release.complete("");
    }

    @Test
    void interruptedByTheEmergencyStopBeforeAnythingIsSent() {
        var pause = new PauseSwitch(new UserFolders(display.environment()));
        model.script(saying(prompt -> {
            pause.engage();
            return answer(prompt, COUNT, 0.9);
        }));
        try {
            assertThat(run("interrupted", "").string("reason")).contains("emergency stop");
        } finally {
            pause.lift();
        }
        press("Idle B");
        assertThat(form.said()).containsExactly("Idle B pressed");
    }

    @Test
    void aTargetThatADialogHasCoveredMeanwhileIsNotPressed() {
        model.script(
                saying(prompt -> {
                    press("Ask");
                    client().ok(
                                    "computer_find",
                                    "{app_name: 'order', selector: %s, timeout_ms: 30000}",
                                    "button[name='Yes'][visible='true']");
                    return answer(prompt, COUNT, 0.9);
                }),
                saying(prompt -> answer(prompt, "CLICK button \"Yes\"", 0.9)));
        run("max_steps", "max_steps: 1");
        assertThat(form.said()).containsExactly("Ask pressed", "Yes pressed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CLICK button \"Locked\"",
                "TYPE_TEXT text_field \"Serial\"",
                "TYPE_TEXT button \"Save\"",
                "LAUNCH"
            })
    void judgeUnavailableWhenItChoosesWhatWasNotOffered(String choice) {
        model.script(choosing(choice));
        assertThat(run("judge_unavailable", "inputs: {Serial: '1', Save: '2'}").string("reason"))
                .contains("invalid");
        assertThat(form.said()).isEmpty();
    }

    @Test
    void judgeUnavailableWithTheTreeWhenItRefusesOrThereIsNone() {
        model.script(request -> new ScriptedModel.Step.Fail(401, "Wrong key " + request.key()));
        assertThat(run("judge_unavailable", "").string("reason"))
                .contains("HTTP 401")
                .doesNotContain("sk-scripted");
        scratch.configure("");
        assertThat(run("judge_unavailable", "").text()).contains("computer.judge", "] button \"Save\"");
    }

    @Test
    void aBusyJudgeIsAskedAgain() {
        model.script(
                new ScriptedModel.Step.Fail(429, "Slow down."),
                new ScriptedModel.Step.Fail(503, "Busy."),
                choosing("DONE")[0]);

        run("done", "");

        assertThat(model.requests()).hasSize(3);
    }

    @Test
    void theClientsOwnModelJudgesThroughSampling() {
        scratch.configure("");
        try (var server = new McpProcess(
                scratch.start(display.environment(), SourceTree.launcher().toString(), "mcp"))) {
            server.request(
                    "initialize", TestArguments.of("{protocolVersion: '2025-06-18', capabilities: {sampling: {}}}"));
            var running = server.begin("computer_run", "{goal: 'Count once', app_name: 'order', max_steps: 1}");
            JsonNode question = Json.parse(patiently()
                    .until(server::otherLines, lines -> !lines.isEmpty())
                    .getFirst());
            String text = answer(question.at("/params/messages/0/content/text").asString(), COUNT, 0.9);
            server.send(TestArguments.of(
                            "{jsonrpc: '2.0', id: %s, result: {role: 'assistant', model: 'm', content: {type: 'text', text: %s}}}",
                            question.path("id"), text)
                    .toString());
            assertThat(running.join().string("status")).isEqualTo("max_steps");
            form.awaitSaid("Count pressed");
        }
    }

    private void configure(String api) {
        scratch.configure("computer:\n  judge: {api: " + api + ", model: m, url: '" + model.url()
                + "', api_key_env: JUDGE_KEY}\n");
    }

    private ToolConnection connect() {
        return product.toolbox()
                .connect(Caller.of(
                        UUID.randomUUID().toString(),
                        scratch.workspace(),
                        display.environment().with("JUDGE_KEY", "sk-scripted")));
    }

    private ToolClient client() {
        return ToolClient.of(connect());
    }

    private void press(String button) {
        client().ok(
                        "computer_act",
                        "{action: 'invoke', app_name: 'order', selector: %s}",
                        "button[name='" + button + "']");
        form.awaitSaid(button + " pressed");
    }

    private ToolReply run(String status, String more) {
        JsonNode arguments = TestArguments.of(
                "{goal: 'Save the order', app_name: 'order'" + (more.isEmpty() ? "" : ", " + more) + "}");
        Progress listener = (done, total, message) -> progress.add((int) done + "/" + (int) total + " " + message);
        ToolReply reply = ToolReply.of(connect()
                        .submit("computer_run", arguments, new Cancellation(), CallClient.hearing(listener))
                        .join())
                .succeeded();
        assertThat(reply.string("status")).as(reply.text()).isEqualTo(status);
        return reply;
    }
}
