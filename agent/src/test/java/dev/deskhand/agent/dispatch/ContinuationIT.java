package dev.deskhand.agent.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostPayload;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.host.Judge;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ContinuationIT {
    private static final String ALWAYS =
            "copilot: {enabled: true, max_continuations: 3, rules: [{id: on, match: {contains: a}, action: continue}]}\n";
    private static final String JUDGED = """
            subagents: [{name: Line Judge, prompt: You judge., model: small/one}]
            copilot:
              enabled: true
              rules: [{id: ask, match: {contains: tell me}, action: skip}]
              llm:
                role: crew--line-judge
                max_verdict_timeout_ms: 300
                transcript:
                  window_size: 2
                  max_chars: 500
                  include_tools: true
            """;

    @AutoClose
    private final DispatcherFixture fixture = new DispatcherFixture();

    @Test
    void theFirstMatchingRuleWinsAndNeedsBothItsTests() {
        fixture.role("""
                copilot:
                  enabled: "true"
                  rules:
                    - id: broken
                      match: {pattern: "("}
                      action: skip
                    - id: hold
                      match:
                        contains: over to you
                      action: skip
                    - id: both
                      match: {contains: STEP, pattern: '(?<n>\\d) of [^]'}
                      action: continue
                      reply: Take the next one.
                    - {id: end, match: {contains: step}, action: done}
                """);
        assertThat(fixture.idle("Step 1 of 2. Over to you.")).isEmpty();
        assertThat(fixture.idle("Step 1 of 2.")).containsExactly("prompt [copilot-auto: rule:both] Take the next one.");
        assertThat(fixture.idle("Step 1 OF 2.")).singleElement().asString().contains("rule:end", "final output");
        assertThat(fixture.idle("1 of 2")).isEmpty();
    }

    @Test
    void theCapEndsALoopAndOnlyTheUserLiftsIt() {
        fixture.role(ALWAYS);
        assertThat(loop()).hasSize(3);
        fixture.user("More, please.");
        assertThat(loop()).hasSize(3);
    }

    @Test
    void aPathologicalPatternGivesUpAndNeverCausesAPrompt() {
        fixture.role("""
                copilot:
                  enabled: true
                  rules:
                    - {id: slow, match: {pattern: '^(a+)+$'}, action: continue}
                    - {id: slow-stop, match: {pattern: '^(b+)+$'}, action: skip}
                    - {id: next, match: {pattern: '!'}, action: blocked}
                """);
        assertThat(fixture.idle("a".repeat(64) + "!"))
                .singleElement()
                .asString()
                .contains("rule:next");
        assertThat(fixture.idle("b".repeat(64) + "!")).isEmpty();
    }

    @Test
    void nothingIsContinuedAfterAnAbortInAChildOrWhileAChildRuns() {
        fixture.role(ALWAYS);
        fixture.tell(new HostEvent.Aborted());
        assertThat(fixture.idle("a")).isEmpty();
        fixture.user("Again.");

        var child = new HostSession(
                fixture, "s2", "s1", null, fixture.scratch.caller("test:s2").actingAs("crew"));
        fixture.dispatcher.handle(child, new HostEvent.UserMessage("Help."));
        assertThat(fixture.idle("a")).isEmpty();
        fixture.dispatcher.handle(child, new HostEvent.Idle("a"));
        assertThat(fixture.done).isEmpty();
        assertThat(fixture.idle("a")).hasSize(1);
    }

    @Test
    void nothingIsContinuedDuringTheEmergencyStop() throws IOException {
        fixture.role(ALWAYS);
        Path pause = ScratchUser.write(fixture.caller.folders().run().resolve("paused"), "");
        assertThat(fixture.idle("a")).isEmpty();
        Files.delete(pause);
        assertThat(fixture.idle("a")).hasSize(1);
    }

    @Test
    void theJudgeReadsTheEndOfTheSessionUnlessARuleHasDecided() {
        fixture.role(JUDGED);
        var questions = new ArrayList<Judge.Question>();
        fixture.judge = (question, _) -> {
            questions.add(question);
            return "I think {so}: {\"advance\": true, \"replyText\": \"Carry on.\"}";
        };
        fixture.user("Too old.");
        assertThat(fixture.idle("Tell me more.")).isEmpty();
        fixture.user("Paint it.");
        fixture.after("bash", "no\nbrush", true);

        assertThat(fixture.idle("May I?")).containsExactly("prompt [copilot-auto: llm] Carry on.");
        assertThat(questions).singleElement().satisfies(question -> {
            assertThat(question.model()).isEqualTo("small/one");
            assertThat(question.instructions()).isEqualTo("You judge.");
            assertThat(question.prompt())
                    .contains(
                            "<transcript>\nuser: Paint it.\ntool bash error: no brush\nassistant: May I?\n</transcript>");
        });
    }

    @Test
    void aJudgeThatIsLateUnclearOrOvertakenByTheUserSendsNothing() {
        fixture.role(JUDGED);
        List<Judge> judges = List.of(
                (_, deadline) -> deadline.await(new CompletableFuture<String>(), "thinking"),
                (_, _) -> "{\"advance\": \"true\", \"replyText\": \"Go.\"}",
                (_, _) -> {
                    fixture.user("I will take it from here.");
                    return "{\"advance\": true, \"replyText\": \"Go.\"}";
                });
        for (Judge judge : judges) {
            fixture.judge = judge;
            assertThat(fixture.idle("May I?")).isEmpty();
        }
    }

    @Test
    void aFunctionGoesBeforeCopilotUntilItsOwnCap() {
        fixture.file(
                "functions/scrub.md", "---\ncontinue_until: artifact_exists(report)\ncontinue_max: 2\n---\nScrub.");
        fixture.role(ALWAYS + "functions: [scrub]\nauto_activate: [scrub]");
        fixture.user("Go.");
        fixture.unable.add("prompt");
        assertThat(fixture.idle("a")).isEmpty();
        fixture.unable.clear();

        List<String> prompts = loop();
        assertThat(prompts).hasSize(5);
        assertThat(prompts.get(0)).startsWith("[auto-continue 1/2 for scrub]").doesNotContain("last");
        assertThat(prompts.get(1)).startsWith("[auto-continue 2/2 for scrub]").contains("last automatic turn");
        assertThat(prompts.get(2)).startsWith("[copilot-auto:");
    }

    @Test
    void thePlanIsExecutedUntilEveryToDoIsTicked() {
        fixture.role("");
        fixture.user("|plan| Think.");
        assertThat(fixture.idle("```plan\n- [ ] sand\n```")).isEmpty();
        fixture.user("|execute| Go.");
        assertThat(fixture.idle("Soon.")).singleElement().asString().contains("for execute");
        fixture.tell(new HostEvent.AfterTool(
                "todowrite", TestArguments.of("{todos: [{status: 'completed'}]}"), HostPayload.of("Saved."), false));
        assertThat(fixture.idle("Sanded.")).isEmpty();
    }

    @Test
    void evidenceOpensAGateWhoseTransitionSwitchesFunctions() {
        fixture.file("functions/test.md", """
                ---
                params: {suite: unit, depth: 1}
                requires_evidence: [green]
                observe:
                  - on: tool_after
                    tool: bash
                    when_output: {contains: passed, not_contains: failed}
                    set_evidence: green
                    inject: The tests are green.
                gate: {all: [evidence_met, {not: state_eq(suite=unit)}]}
                transitions: [{when: gate, activate: [ship], deactivate: [test]}]
                ---
                Run {suite} to depth {depth}, {unknown}.
                """);
        fixture.file("functions/ship.md", "Ship it.");
        fixture.role("functions: [test, ship]");
        fixture.user("|test suite=$all| Go.");

        assertThat(fixture.after("bash", "1 passed, 1 failed", false)).isEmpty();
        assertThat(fixture.system().getLast()).contains("Run $all to depth 1, {unknown}.");
        assertThat(fixture.after("bash", "2 passed", false)).isEqualTo("The tests are green.");
        assertThat(String.join("", fixture.system())).contains("Ship it.").doesNotContain("Run ");
    }

    /** Plays a host whose model answers every prompt alike. */
    private List<String> loop() {
        var prompts = new ArrayList<String>();
        for (List<String> asked = fixture.idle("a");
                !asked.isEmpty() && prompts.size() < 100;
                asked = fixture.idle("a")) {
            prompts.add(asked.getFirst().substring("prompt ".length()));
            fixture.user(prompts.getLast());
            fixture.system();
        }
        return prompts;
    }
}
