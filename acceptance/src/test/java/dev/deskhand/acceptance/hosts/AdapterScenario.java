package dev.deskhand.acceptance.hosts;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.core.process.ProcessLiveness;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ScriptedModel.Step;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the hosts with an adapter must show besides. */
@Tag("heavy")
abstract class AdapterScenario extends HostScenario {
    /** A call of the host's edit tool. */
    abstract Step.Use edit(Path file, String from, String to);

    /** Starts a session, stops its turn as a user would once the model has been asked, and waits for it to rest. */
    abstract void runAndAbort(String message);

    /** A file that {@code scripts/setup --all} installs. */
    static Path cached(String path) {
        String cache = requireNonNullElse(System.getenv("XDG_CACHE_HOME"), System.getenv("HOME") + "/.cache");
        Path file = Path.of(cache, "deskhand", path);
        assertThat(file).as("run scripts/setup --all").exists();
        return file;
    }

    static String node() {
        return cached("node24/bin/node").toString();
    }

    @Test
    void anEditErrorGetsItsReminder() {
        role("");
        Path file = ScratchUser.write(scratch.workspace().resolve("log.txt"), "calm sea\n");
        List<String> sent = converse("Edit.", edit(file, "storm", "breeze"), new Step.Say("I will read it."));

        assertThat(sent.get(0)).doesNotContain("[EDIT ERROR]");
        assertThat(sent.get(1)).containsOnlyOnce("[EDIT ERROR]");
    }

    @Test
    void aModelErrorIsRetriedOnceAndThenFallsBack() {
        role("""
                hooks:
                  recovery:
                    session_error:
                      chain:
                        - {strategy: retry, config: {max_retries: 1, backoff_ms: 10}}
                        - {strategy: fallback_model, config: {model: %s/spare}}
                """.formatted(provider()));
        var refusal = new Step.Fail(400, "This model is retired.");
        converse("Hello.", refusal, refusal, shell("echo still here"), new Step.Say("The spare speaks."));

        assertThat(models()).containsExactly("main", "main", "spare", "spare");
        assertThat(notices())
                .extracting(notice -> notice.path("eventType").asString())
                .containsExactly("idle");
    }

    @Test
    void aChainThatRunsOutEndsInAnErrorNotice() {
        role("hooks: {recovery: {session_error: {chain: [{strategy: retry, config: {backoff_ms: 1}}]}}}");
        var refusal = new Step.Fail(400, "This model is retired.");
        converse("Hello.", refusal, refusal, refusal, refusal);

        assertThat(models()).hasSize(3);
        assertThat(notices()).singleElement().asString().contains("\"error\"", "This model is retired.");
    }

    @Test
    void truncationAndCompactionShrinkWhatTheModelIsSent() {
        role("""
                hooks:
                  recovery:
                    session_error:
                      chain:
                        - {strategy: truncate, config: {max_truncations: 1}}
                        - {strategy: compact}
                """);
        var refusal = new Step.Fail(400, "That is more than I like.");
        List<String> sent = converse(
                "Count.",
                shell("seq -s, 100000 102500"),
                refusal,
                refusal,
                new Step.Say("So far: counting buoys."),
                new Step.Say("Counted."));

        assertThat(sent).hasSize(5);
        assertThat(sent.get(1)).contains("100001,", "101250,");
        assertThat(sent.get(2)).contains("100001,").doesNotContain("101250,");
        assertThat(sent.get(4)).contains("So far: counting buoys.");
    }

    @Test
    void theJudgeDecidesInASessionOfItsOwn() {
        role(
                "copilot: {enabled: true, llm: {role: keeper--referee, guidance: Be brisk., max_verdict_timeout_ms: 60000}}");
        List<String> sent = converse(
                "Sweep.",
                new Step.Say("Shall I do the stairs too?"),
                new Step.Say("Hm. ```json\n{\"advance\": true, \"replyText\": \"Yes, the stairs too.\"}\n```"),
                new Step.Say("All swept."),
                new Step.Say("{\"advance\": false, \"replyText\": \"\"}"));

        assertThat(models()).containsExactly("main", "judge", "main", "judge");
        assertThat(sent.get(1))
                .contains(
                        "You referee the keeper.", "Be brisk.", "user: Sweep.", "assistant: Shall I do the stairs too?")
                .doesNotContain("lighthouse");
        assertThat(model.requests().get(1).path("tools")).isEmpty();
        assertThat(sent.get(2))
                .contains("[copilot-auto: llm] Yes, the stairs too.")
                .doesNotContain("Be brisk.");
        assertThat(notices()).hasSize(1);
    }

    @Test
    void aUsersAbortIsNeverContinued() {
        role("copilot: {enabled: true, rules: [{id: always, match: {pattern: '^'}, action: continue}]}");
        model.script(new Step.Stall("Much is left to do"));
        runAndAbort("Work.");

        await().during(Duration.ofSeconds(4)).until(() -> model.requests().size() == 1);
    }

    @Test
    void aKilledRuntimeIsReplaced() {
        role("");
        // One that the host had started would be ended with the host's other descendants.
        user.run("call", "computer_sessions");
        converse("Wake.", new Step.Say("Awake."));
        long runtime = user.runtime().pid();
        Path pidFile = ScratchUser.write(scratch.workspace().resolve("runtime.pid"), "" + runtime);
        model.script();
        Thread.startVirtualThread(() -> {
            await().atMost(Duration.ofSeconds(90)).until(() -> model.requests().size() == 2);
            ProcessHandle.of(runtime).orElseThrow().destroyForcibly();
            pidFile.toFile().delete();
        });
        List<String> sent = converse(
                "Go on.",
                shell("echo first call"),
                shell("echo waiting; until [ ! -e " + pidFile + " ]; do sleep 0.1; done"),
                deskhand("computer_displays", "{}"),
                new Step.Say("Still here."));

        assertThat(sent).hasSize(4);
        assertThat(model.requests().getLast().path("messages").values())
                .last()
                .asString()
                .contains("640", "480")
                .doesNotContain("Error");
        assertThat(ProcessLiveness.runs(runtime)).isFalse();
    }

    final List<String> models() {
        return model.requests().stream()
                .map(request -> request.path("model").asString())
                .toList();
    }

    final void awaitFirstRequest() {
        await().atMost(Duration.ofSeconds(90)).until(() -> !model.requests().isEmpty());
    }
}
