package dev.deskhand.agent.dispatch;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostReply;
import dev.deskhand.agent.recovery.RecoveryStore;
import dev.deskhand.core.storage.StateDatabase;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RecoveryTest {
    private static final String STALE = "Error: oldString not found in content";

    @AutoClose
    private final DispatcherFixture fixture = new DispatcherFixture();

    @Test
    void eachFailedEditGetsOneReminderUntilTheChainIsSpentAndAGoodEditRenewsIt() {
        fixture.role("""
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
        assertThat(fixture.after("edit", STALE, true)).isEqualTo("[RECOVERY] Open it again.");
        assertThat(fixture.after("read", "the file's text", false)).isEmpty();
        assertThat(fixture.after("edit", STALE, true)).contains("edit_error has stopped");
        assertThat(fixture.after("edit", STALE, true)).isEmpty();
        assertThat(fixture.after("edit", "Edit applied: " + STALE, false)).isEmpty();
        assertThat(fixture.after("write", "The disk is full.", true)).isEqualTo("[RECOVERY] Open it again.");
        assertThat(fixture.after("write", "Written.", false)).isEmpty();

        assertThat(new RecoveryStore(fixture.caller.folders()).metrics().toString())
                .isEqualTo(TestArguments.of("""
                {totalAttempts: 2, successfulRecoveries: 1, abortedChains: 0, exhaustedChains: 1,
                 byCategory: {edit_error: 2}, byStrategy: {remind_and_retry: 2},
                 errorTypeFrequency: {oldstring_not_found: 1, unknown: 1}}""").toString());
    }

    @Test
    void theUsualBuiltInHooksSpeakAndTheGuardsDoNot() {
        fixture.role("");
        assertThat(fixture.after("query", "SyntaxError: Unexpected token } in JSON", true))
                .contains("[JSON PARSE ERROR]");
        assertThat(fixture.after("read", "if (invalid JSON) return", false)).isEmpty();
        assertThat(fixture.after("query", " ok ", false)).contains("[EMPTY RESPONSE]");
        assertThat(fixture.after("query", "x".repeat(50_001), false)).contains("about 12501 tokens");
        assertThat(fixture.after("webfetch", "Too many redirects", false)).isEmpty();
    }

    @Test
    void theGuardsAdviseAndStartTheirChains() {
        fixture.role("""
                hooks:
                  builtin: {write_existing_file_guard: true, webfetch_redirect_guard: true, tool_pair_validation: true}
                  recovery:
                    guard_violation: {chain: [{strategy: remind_and_retry, config: {reminder_text: Heed the guard.}}]}
                    tool_pair: {chain: [{strategy: abort, config: {message: Unpaired.}}]}
                """);
        ScratchUser.write(fixture.scratch.workspace().resolve("old.txt"), "");
        assertThat(fixture.before("write", "{filePath: 'new.txt'}")).isEqualTo(HostReply.NOTHING);
        assertThat(fixture.injected()).isEmpty();
        assertThat(fixture.before("write", "{filePath: 'old.txt'}")).isEqualTo(HostReply.NOTHING);
        assertThat(fixture.injected())
                .startsWith("[GUARD] \"old.txt\" already exists")
                .endsWith("Heed the guard.");
        assertThat(fixture.after("webfetch", "Status code: 503", true)).startsWith("[GUARD]");
        assertThat(fixture.system("A missing tool result.").getLast())
                .contains("exactly one result", "[RECOVERY ABORTED] Unpaired.");
    }

    @Test
    void aModelErrorTakesOneStepAtEachFailureAndASuccessfulStepDoesNotStartTheChainOver() {
        fixture.role("""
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
        assertThat(Stream.generate(() -> String.join(", ", fixture.fail("Boom")))
                        .limit(7))
                .containsExactly(
                        "retry", "retry", "compact, retry", "compact small/one, retry", "retry other/big/one", "", "");
        assertThat(fixture.injected()).isEqualTo("[RECOVERY ABORTED] Enough. The error: Boom");

        fixture.user("[auto-continue recovery] Go on.");
        assertThat(fixture.fail("Boom")).isEmpty();
        fixture.user("Try once more.");
        assertThat(fixture.fail("Boom")).containsExactly("retry");
    }

    @Test
    void aStepMayNameItsModelByAnAlias() {
        ScratchUser.write(
                fixture.scratch.home().resolve(".codex/role_config.yaml"),
                "model_aliases: {tiny: local/small, spare: other/big}");
        fixture.role(
                "hooks: {recovery: {session_error: {chain: [{strategy: summarize, config: {model: tiny}}, {strategy: fallback_model, config: {model: spare}}]}}}");
        assertThat(fixture.fail("Boom")).containsExactly("compact local/small", "retry");
        assertThat(fixture.fail("Boom")).containsExactly("retry other/big");
    }

    @Test
    void anEditThatBreaksTheUsersFileLeavesItsHooksInForce() {
        fixture.scratch.configure("hooks: {builtin: {bash_file_read_guard: true}}");
        fixture.role("");
        HookProfile before = fixture.profiles.of(fixture.caller);
        fixture.scratch.configure("hooks: {builtin: {bash_file_read_guard: true");
        patiently().until(() -> !fixture.profiles.of(fixture.caller).equals(before));

        fixture.before("bash", "{command: 'cat notes'}");
        assertThat(fixture.injected()).startsWith("[GUARD]");
    }

    @Test
    void aFileThatWasNeverReadableDeniesTheHostsToolsUntilItIsCorrected() {
        Path file = fixture.scratch.configure("computerUse: true\nhooks: {custom: [{filter: {tools: [*_click]}}]}");
        fixture.role("");
        assertThat(fixture.before("bash", "{command: 'ls'}").denial()).contains("policy_denied", file + " line 2");

        fixture.scratch.configure("computerUse: true");
        fixture.user("Go on.");
        assertThat(fixture.before("bash", "{command: 'ls'}")).isEqualTo(HostReply.NOTHING);
    }

    @Test
    void anEditAppliesToTheUsersVeryNextMessage() {
        for (int edit = 0; edit < 5; edit++) {
            fixture.file("role.yaml", "name: Crew\nprompt: Edition " + "i".repeat(edit) + ".");
            fixture.user("Go on.");
            assertThat(fixture.system()).singleElement().asString().contains("Edition " + "i".repeat(edit) + ".");
        }
    }

    @Test
    void theDoctorNamesTheLineOfEachSettingThatDoesNotFit() {
        fixture.file(
                "functions/tidy.md",
                "---\ncontinue_until: {al: [evidence_met]}\ngate: {not: user_aproval}\n---\nTidy.");
        fixture.role("""
                functions: [tidy]
                hooks:
                  recovery:
                    session_error:
                      chain:
                        - {strategy: retry, config: {backoff_ms: soon}}
                        - {strategy: fallback_model}
                        - {strategy: pray}
                copilot: {rules: [{id: a, match: {contains: b}, action: jump}]}
                """);
        assertThat(fixture.profiles.diagnose(fixture.caller))
                .map(finding -> finding.subject().replaceFirst(".*/", "") + ": " + finding.detail())
                .satisfiesExactlyInAnyOrder(
                        said -> assertThat(said)
                                .startsWith("role.yaml line 8: ")
                                .contains("backoff_ms must be a number"),
                        said -> assertThat(said)
                                .startsWith("role.yaml line 9: ")
                                .contains("model"),
                        said -> assertThat(said).startsWith("role.yaml line 10: \"pray\" is no strategy"),
                        said -> assertThat(said)
                                .startsWith("role.yaml line 11: ")
                                .contains("jump"),
                        said -> assertThat(said).startsWith("tidy.md line 2: \"continue_until\" is no condition"),
                        said -> assertThat(said).startsWith("tidy.md line 3: \"user_aproval\" is no condition"));
    }

    @Test
    void anOverflowRunsItsOwnChainWithinTheBudget() {
        fixture.role("hooks: {recovery: {max_total_attempts: 2}}");
        assertThat(Stream.generate(() -> String.join(", ", fixture.fail("Prompt is too long")))
                        .limit(3))
                .containsExactly("truncate 0.5 500, retry", "truncate 0.5 500, retry", "");
        assertThat(fixture.injected()).contains("budget of 2");
    }

    @Test
    void whatTheHostHasTriedOrCannotDoIsPassedOver() {
        fixture.role("");
        assertThat(fixture.fail("Overloaded", "retry")).containsExactly("compact", "retry");
        fixture.unable.add("truncate");
        assertThat(fixture.fail("Too many tokens")).containsExactly("compact", "retry");
    }

    @Test
    void aChainGoesOnWhereItStoodBeforeARestart() {
        fixture.role(
                "hooks: {recovery: {session_error: {chain: [{strategy: compact}, {strategy: fallback_model, config: {model: a/b}}]}}}");
        assertThat(fixture.fail("Boom")).containsExactly("compact", "retry");
        fixture.dispatcher = new HostEventDispatcher(fixture.profiles, fixture.events, fixture.notifier, Map.of());
        assertThat(fixture.fail("Boom")).containsExactly("retry a/b");

        fixture.dispatcher = new HostEventDispatcher(fixture.profiles, fixture.events, fixture.notifier, Map.of());
        fixture.tell(new HostEvent.AssistantMessage("Here I am."));
        assertThat(fixture.fail("Boom")).containsExactly("compact", "retry");
    }

    @Test
    void anAbortDuringTheBackOffEndsIt() {
        fixture.role(
                "hooks: {recovery: {session_error: {chain: [{strategy: retry, config: {backoff_ms: 200000}}, {strategy: compact}]}}}");
        var actions = new FutureTask<>(() -> fixture.fail("Boom"));
        Thread recovering = Thread.startVirtualThread(actions);
        patiently()
                .until(() -> Stream.of(recovering.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().equals(Deadline.class.getName())
                                && frame.getMethodName().equals("sleep")));
        fixture.tell(new HostEvent.Aborted());

        assertThat(actions).succeedsWithin(Duration.ofSeconds(30)).isEqualTo(List.of());
    }

    @Test
    void eitherMasterSwitchEndsRecoveryAndNothingIsStored() {
        for (String off : List.of("builtin: {recovery: false}", "recovery: {enabled: false}")) {
            try (var own = new DispatcherFixture().role("hooks: {" + off + "}")) {
                assertThat(own.fail("Boom")).isEmpty();
                assertThat(own.after("edit", STALE, true)).isEmpty();
                assertThat(new StateDatabase(own.caller.folders()).file()).doesNotExist();
            }
        }
    }
}
