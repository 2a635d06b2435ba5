package dev.deskhand.agent.steward;

import static dev.deskhand.testkit.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.deskhand.agent.host.Answer;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.recovery.Journal;
import dev.deskhand.core.storage.StateDatabase;
import dev.deskhand.testkit.Arguments;
import dev.deskhand.testkit.Scratch;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RecoveryTest {
    private static final String STALE = "Error: oldString not found in content";

    @AutoClose
    private final Rig rig = new Rig();

    @Test
    void eachFailedEditGetsOneReminderUntilTheChainIsSpentAndAGoodEditRenewsIt() {
        rig.role("""
                hooks:
                  recovery:
                    enabled: true
                    max_total_attempts: 6
                    persist_state: true
                    collect_metrics: true
                    edit_error:
                      chain:
                        - strategy: remind_and_retry
                          config:
                            max_retries: 1
                            reminder_text: Open it again.
                """);
        assertThat(rig.after("edit", STALE, false)).isEqualTo("[RECOVERY] Open it again.");
        assertThat(rig.after("read", "the file's text", false)).isEmpty();
        assertThat(rig.after("edit", STALE, false)).contains("edit_error has stopped");
        assertThat(rig.after("edit", STALE, false)).isEmpty();
        assertThat(rig.after("edit", "Edit applied.", false)).isEmpty();
        assertThat(rig.after("write", "The disk is full.", true)).isEqualTo("[RECOVERY] Open it again.");
        assertThat(rig.after("write", "Written.", false)).isEmpty();

        assertThat(new Journal(rig.caller.folders()).metrics().toString())
                .isEqualTo(Arguments.of("""
                {totalAttempts: 2, successfulRecoveries: 1, abortedChains: 0, exhaustedChains: 1,
                 byCategory: {edit_error: 2}, byStrategy: {remind_and_retry: 2},
                 errorTypeFrequency: {oldstring_not_found: 1, unknown: 1}}""").toString());
    }

    @Test
    void theUsualBuiltInHooksSpeakAndTheGuardsDoNot() {
        rig.role("");
        assertThat(rig.after("query", "SyntaxError: Unexpected token } in JSON", true))
                .contains("[JSON PARSE ERROR]");
        assertThat(rig.after("read", "if (invalid JSON) return", false)).isEmpty();
        assertThat(rig.after("query", " ok ", false)).contains("[EMPTY RESPONSE]");
        assertThat(rig.after("query", "x".repeat(50_001), false)).contains("about 12501 tokens");
        assertThat(rig.after("webfetch", "Too many redirects", false)).isEmpty();
    }

    @Test
    void theGuardsAdviseAndStartTheirChains() {
        rig.role("""
                hooks:
                  builtin: {write_existing_file_guard: true, webfetch_redirect_guard: true, tool_pair_validation: true}
                  recovery:
                    guard_violation: {chain: [{strategy: remind_and_retry, config: {reminder_text: Heed the guard.}}]}
                    tool_pair: {chain: [{strategy: abort, config: {message: Unpaired.}}]}
                """);
        Scratch.write(rig.scratch.workspace().resolve("old.txt"), "");
        assertThat(rig.before("write", "{filePath: 'new.txt'}")).isEqualTo(Answer.NOTHING);
        assertThat(rig.injected()).isEmpty();
        assertThat(rig.before("write", "{filePath: 'old.txt'}")).isEqualTo(Answer.NOTHING);
        assertThat(rig.injected())
                .startsWith("[GUARD] \"old.txt\" already exists")
                .endsWith("Heed the guard.");
        assertThat(rig.after("webfetch", "Status code: 503", false)).startsWith("[GUARD]");
        assertThat(rig.system("A missing tool result.").getLast())
                .contains("exactly one result", "[RECOVERY ABORTED] Unpaired.");
    }

    @Test
    void aModelErrorTakesOneStepAtEachFailureAndASuccessfulStepDoesNotStartTheChainOver() {
        rig.role("""
                hooks:
                  recovery:
                    session_error:
                      chain:
                        - {strategy: retry, config: {max_retries: "2", backoff_ms: 1}}
                        - {strategy: compact}
                        - {strategy: summarize, config: {model: small/one}}
                        - {strategy: fallback_model, config: {model: other/big/one}}
                        - {strategy: abort, config: {message: Enough.}}
                """);
        assertThat(Stream.generate(() -> String.join(", ", rig.fail("Boom"))).limit(7))
                .containsExactly(
                        "retry", "retry", "compact, retry", "compact small/one, retry", "retry other/big/one", "", "");
        assertThat(rig.injected()).isEqualTo("[RECOVERY ABORTED] Enough. The error: Boom");

        rig.user("[auto-continue recovery] Go on.");
        assertThat(rig.fail("Boom")).isEmpty();
        rig.user("Try once more.");
        assertThat(rig.fail("Boom")).containsExactly("retry");
    }

    @Test
    void aStepMayNameItsModelByAnAlias() {
        Scratch.write(
                rig.scratch.home().resolve(".codex/role_config.yaml"),
                "model_aliases: {tiny: local/small, spare: other/big}");
        rig.role(
                "hooks: {recovery: {session_error: {chain: [{strategy: summarize, config: {model: tiny}}, {strategy: fallback_model, config: {model: spare}}]}}}");
        assertThat(rig.fail("Boom")).containsExactly("compact local/small", "retry");
        assertThat(rig.fail("Boom")).containsExactly("retry other/big");
    }

    @Test
    void anEditThatBreaksTheUsersFileLeavesItsHooksInForce() {
        rig.scratch.configure("hooks: {builtin: {bash_file_read_guard: true}}");
        rig.role("");
        Profile before = rig.profiles.of(rig.caller);
        rig.scratch.configure("hooks: {builtin: {bash_file_read_guard: true");
        patiently().until(() -> !rig.profiles.of(rig.caller).equals(before));

        rig.before("bash", "{command: 'cat notes'}");
        assertThat(rig.injected()).startsWith("[GUARD]");
    }

    @Test
    void anOverflowRunsItsOwnChainWithinTheBudget() {
        rig.role("hooks: {recovery: {max_total_attempts: 2}}");
        assertThat(Stream.generate(() -> String.join(", ", rig.fail("Prompt is too long")))
                        .limit(3))
                .containsExactly("truncate 0.5 500, retry", "truncate 0.5 500, retry", "");
        assertThat(rig.injected()).contains("budget of 2");
    }

    @Test
    void whatTheHostHasTriedOrCannotDoIsPassedOver() {
        rig.role("");
        assertThat(rig.fail("Overloaded", "retry")).containsExactly("compact", "retry");
        rig.unable.add("truncate");
        assertThat(rig.fail("Too many tokens")).containsExactly("compact", "retry");
    }

    @Test
    void aChainGoesOnWhereItStoodBeforeARestart() {
        rig.role(
                "hooks: {recovery: {session_error: {chain: [{strategy: compact}, {strategy: fallback_model, config: {model: a/b}}]}}}");
        assertThat(rig.fail("Boom")).containsExactly("compact", "retry");
        rig.steward = new Steward(rig.profiles, rig.events, () -> rig.notifier);
        assertThat(rig.fail("Boom")).containsExactly("retry a/b");

        rig.steward = new Steward(rig.profiles, rig.events, () -> rig.notifier);
        rig.tell(new HostEvent.AssistantMessage("Here I am."));
        assertThat(rig.fail("Boom")).containsExactly("compact", "retry");
    }

    @Test
    void anAbortDuringTheBackOffEndsIt() {
        rig.role(
                "hooks: {recovery: {session_error: {chain: [{strategy: retry, config: {backoff_ms: 200000}}, {strategy: compact}]}}}");
        var actions = CompletableFuture.supplyAsync(() -> rig.fail("Boom"), Thread::startVirtualThread);
        await().pollDelay(Duration.ofMillis(300)).until(() -> !actions.isDone());
        rig.tell(new HostEvent.Aborted());

        assertThat(actions).succeedsWithin(Duration.ofSeconds(30)).isEqualTo(List.of());
    }

    @Test
    void eitherMasterSwitchEndsRecoveryAndNothingIsStored() {
        for (String off : List.of("builtin: {recovery: false}", "recovery: {enabled: false}")) {
            try (var own = new Rig().role("hooks: {" + off + "}")) {
                assertThat(own.fail("Boom")).isEmpty();
                assertThat(own.after("edit", STALE, true)).isEmpty();
                assertThat(StateDatabase.fileIn(own.caller.folders())).doesNotExist();
            }
        }
    }
}
