package dev.deskhand.codex.graph;

import static dev.deskhand.codex.plan.Plans.loop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingTest {
    private final Crew crew = new Crew();

    @AfterEach
    void end() {
        crew.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {}                              | of a#1,of b#1,of c#1
        {strategy: 'any'}               | of a#1
        {strategy: 'quorum', quorum: 2} | of a#1,of b#1
        """)
    void aJoinStartsOnceWithWhatHasArrived(String join, String inputs) {
        crew.declare("a-done>z b-done>z c-done>z", "with: {z: {join: " + join + "}}");
        crew.settle("a#1", "b#1", "c#1", "z#1");

        assertThat(crew.inputsOf("z#1")).containsExactly(inputs.split(","));
        assertThat(crew.launched).hasSize(4);
        assertThat(crew.state()).isEqualTo("complete");
    }

    @Test
    void aBranchThatIsNotTakenStaysPending() {
        crew.declare("a-yes>b a-no>c", "");
        crew.settle("a#1=no", "c#1");

        assertThat(crew.state()).isEqualTo("complete");
        assertThat(crew.snapshot().at("/nodes/1/status").asString()).isEqualTo("pending");
    }

    @Test
    void aJoinThatCanNeverFillStopsTheRun() {
        crew.declare("test-pass>ship review-pass>ship", "");
        crew.settle("test#1=pass", "review#1");

        assertThat(crew.state()).isEqualTo("unreachable-pending-node");
    }

    @Test
    void aLoopsJoinWaitsForEachRoundsResultsAndKeepsThoseFromOutside() {
        crew.declare(
                "a b spec-done>review a-done>review b-done>review review-again>a review-again>b review-done>ship",
                loop(3, "a", "b", "review"));
        crew.settle("spec#1", "a#1", "b#1", "review#1=again", "a#2");
        assertThat(crew.launched).doesNotContainKey("review#2");

        crew.settle("b#2", "review#2", "ship#1");
        assertThat(crew.inputsOf("review#2")).containsExactly("of spec#1", "of a#2", "of b#2");
        assertThat(crew.state()).isEqualTo("complete");
        assertThat(crew.milestones)
                .extracting(Milestone::kind)
                .containsOnlyOnce(Milestone.Kind.RUN_FINISHED, Milestone.Kind.LOOP_FINISHED);
    }

    @Test
    void aDetourRunsOnlyWhenItIsCalledFor() {
        crew.declare("work-done>review review-again>fix fix-done>review", loop(1, "review", "fix"));
        assertThat(crew.launched).containsOnlyKeys("work#1");

        crew.settle("work#1", "review#1=again", "fix#1", "review#2=again");
        assertThat(crew.state()).isEqualTo("loop-exhausted");
        assertThat(crew.launched).hasSize(4);
    }

    @Test
    void aLoopStartsAtItsHeadInWhateverOrderItIsDeclared() {
        crew.declare("review-again>work work-done>review", loop(1, "review", "work"));

        assertThat(crew.launched).containsOnlyKeys("work#1");
    }

    @Test
    void aNodeThatTheLoopOvertakesRunsAgainBeforeItsResultCounts() {
        crew.declare("work-done>review work-done>docs docs-done>print review-again>work", loop(3, "work", "review"));
        crew.settle("work#1", "review#1=again", "work#2", "docs#1");

        assertThat(crew.launched).containsKey("docs#2").doesNotContainKey("print#1");
        crew.settle("docs#2", "print#1", "review#2");
        assertThat(crew.state()).isEqualTo("complete");
    }

    @Test
    void aLoopThatChangesNothingStalls() {
        crew.declare("a-again>a", loop(9, "a").replace("}]", ", progress: {subject: 'rev', max_unchanged: 2}}]"));
        for (int round = 1; round <= 4; round++) {
            assertThat(crew.state()).isEqualTo("executing");
            crew.submit("a#" + round, "again", Map.of("rev", Math.min(round, 2), "noise", round));
        }
        assertThat(crew.state()).isEqualTo("progress-stalled");
    }

    @Test
    void aTriggeredInputComesOnlyWithItsTriggerAndARequiredOneIsNeverMadeUp() {
        crew.declare("a-done>b b-again>a b-done>c a-other>d", loop(3, "a", "b") + """
                , with: {a: {inputs: [{from: 'b', outcome: 'again', when: 'triggered'}]},
                         c: {inputs: [{from: 'a', outcome: 'other'}]}}""");
        crew.settle("a#1", "b#1=again", "a#2", "b#2");

        assertThat(crew.inputsOf("a#1")).isEmpty();
        assertThat(crew.inputsOf("a#2")).containsExactly("of b#1");
        assertThat(crew.waited().at("/notices/0/kind").asString()).isEqualTo("inputs-unavailable");
        assertThat(crew.launched).doesNotContainKey("c#1");
    }

    @Test
    void theBudgetLetsRunningWorkFinishAndStartsNoMore() {
        crew.declare("a-done>c b", "budget: {max_executions: 2}");
        crew.settle("a#1");
        assertThatThrownBy(() -> crew.control(Crew.PARENT, "retry", "node_id: 'b'"))
                .hasMessageContaining("budget-exhausted");
        crew.settle("b#1");

        assertThat(crew.state()).isEqualTo("budget-exhausted");
        assertThat(crew.launched).hasSize(2);
    }

    @Test
    void aBudgetOfNothingStartsNothing() {
        assertThat(crew.declare("a", "budget: {max_executions: 0}")
                        .path("phase")
                        .asString())
                .isEqualTo("stopped");
        assertThat(crew.launched).isEmpty();
    }

    @Test
    void nodesWaitForAFreeWorkerAndALostOneFreesNone() {
        crew.scratch.configure("graph: {max_workers: 1}");
        crew.declare("a b c d", "");
        crew.settle("a#1");
        crew.end("b#1", Ending.FAILED);
        crew.end("c#1", Ending.UNKNOWN);

        assertThat(crew.launched).containsOnlyKeys("a#1", "b#1", "c#1");
    }
}
