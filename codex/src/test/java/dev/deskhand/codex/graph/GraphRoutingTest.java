package dev.deskhand.codex.graph;

import static dev.deskhand.codex.plan.TestDeclarations.loop;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphRoutingTest {
    private final FakeGraphWorkers workers = new FakeGraphWorkers();

    @AfterEach
    void end() {
        workers.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {}                              | of a#1,of b#1,of c#1
        {strategy: 'any'}               | of a#1
        {strategy: 'quorum', quorum: 2} | of a#1,of b#1
        """)
    void aJoinStartsOnceWithWhatHasArrived(String join, String inputs) {
        workers.declare("a-done>z b-done>z c-done>z", "with: {z: {join: " + join + "}}");
        workers.settle("a#1", "b#1", "c#1", "z#1");

        assertThat(workers.inputsOf("z#1")).containsExactly(inputs.split(","));
        assertThat(workers.launched).hasSize(4);
        assertThat(workers.state()).isEqualTo("complete");
    }

    @Test
    void aBranchThatIsNotTakenStaysPending() {
        workers.declare("a-yes>b a-no>c", "");
        workers.settle("a#1=no", "c#1");

        assertThat(workers.state()).isEqualTo("complete");
        assertThat(workers.snapshot().at("/nodes/1/status").asString()).isEqualTo("pending");
    }

    @Test
    void aJoinThatCanNeverFillStopsTheRun() {
        workers.declare("test-pass>ship review-pass>ship", "");
        workers.settle("test#1=pass", "review#1");

        assertThat(workers.state()).isEqualTo("unreachable-pending-node");
    }

    @Test
    void aLoopsJoinWaitsForEachRoundsResultsAndKeepsThoseFromOutside() {
        workers.declare(
                "a b spec-done>review a-done>review b-done>review review-again>a review-again>b review-done>ship",
                loop(3, "a", "b", "review"));
        workers.settle("spec#1", "a#1", "b#1", "review#1=again", "a#2");
        assertThat(workers.launched).doesNotContainKey("review#2");

        workers.settle("b#2", "review#2", "ship#1");
        assertThat(workers.inputsOf("review#2")).containsExactly("of spec#1", "of a#2", "of b#2");
        assertThat(workers.state()).isEqualTo("complete");
        assertThat(workers.milestones)
                .extracting(GraphMilestone::kind)
                .containsOnlyOnce(GraphMilestone.Kind.RUN_FINISHED, GraphMilestone.Kind.LOOP_FINISHED);
    }

    @Test
    void aDetourRunsOnlyWhenItIsCalledFor() {
        workers.declare("work-done>review review-again>fix fix-done>review", loop(1, "review", "fix"));
        assertThat(workers.launched).containsOnlyKeys("work#1");

        workers.settle("work#1", "review#1=again", "fix#1", "review#2=again");
        assertThat(workers.state()).isEqualTo("loop-exhausted");
        assertThat(workers.launched).hasSize(4);
    }

    @Test
    void aLoopStartsAtItsHeadInWhateverOrderItIsDeclared() {
        workers.declare("review-again>work work-done>review", loop(1, "review", "work"));

        assertThat(workers.launched).containsOnlyKeys("work#1");
    }

    @Test
    void aNodeThatTheLoopOvertakesRunsAgainBeforeItsResultCounts() {
        workers.declare("work-done>review work-done>docs docs-done>print review-again>work", loop(3, "work", "review"));
        workers.settle("work#1", "review#1=again", "work#2", "docs#1");

        assertThat(workers.launched).containsKey("docs#2").doesNotContainKey("print#1");
        workers.settle("docs#2", "print#1", "review#2");
        assertThat(workers.state()).isEqualTo("complete");
    }

    @Test
    void aLoopThatChangesNothingStalls() {
        workers.declare("a-again>a", loop(9, "a").replace("}]", ", progress: {subject: 'rev', max_unchanged: 2}}]"));
        for (int round = 1; round <= 4; round++) {
            assertThat(workers.state()).isEqualTo("executing");
            workers.submit("a#" + round, "again", Map.of("rev", Math.min(round, 2), "noise", round));
        }
        assertThat(workers.state()).isEqualTo("progress-stalled");
    }

    @Test
    void aTriggeredInputComesOnlyWithItsTriggerAndARequiredOneIsNeverMadeUp() {
        workers.declare("a-done>b b-again>a b-done>c a-other>d", loop(3, "a", "b") + """
                , with: {a: {inputs: [{from: 'b', outcome: 'again', when: 'triggered'}]},
                         c: {inputs: [{from: 'a', outcome: 'other'}]}}""");
        workers.settle("a#1", "b#1=again", "a#2", "b#2");

        assertThat(workers.inputsOf("a#1")).isEmpty();
        assertThat(workers.inputsOf("a#2")).containsExactly("of b#1");
        assertThat(workers.waited().snapshot().notices().getFirst().kind()).isEqualTo("inputs-unavailable");
        assertThat(workers.launched).doesNotContainKey("c#1");
    }

    @Test
    void theBudgetLetsRunningWorkFinishAndStartsNoMore() {
        workers.declare("a-done>c b", "budget: {max_executions: 2}");
        workers.settle("a#1");
        assertThatThrownBy(() -> workers.control(FakeGraphWorkers.PARENT, "retry", "node_id: 'b'"))
                .hasMessageContaining("budget-exhausted");
        workers.settle("b#1");

        assertThat(workers.state()).isEqualTo("budget-exhausted");
        assertThat(workers.launched).hasSize(2);
    }

    @Test
    void aBudgetOfNothingStartsNothing() {
        assertThat(workers.declare("a", "budget: {max_executions: 0}")
                        .path("phase")
                        .asString())
                .isEqualTo("stopped");
        assertThat(workers.launched).isEmpty();
    }

    @Test
    void nodesWaitForAFreeWorkerAndALostOneFreesNone() {
        workers.scratch.configure("graph: {max_workers: 1}");
        workers.declare("a b c d", "");
        workers.settle("a#1");
        workers.end("b#1", WorkerEnding.FAILED);
        workers.end("c#1", WorkerEnding.UNKNOWN);

        assertThat(workers.launched).containsOnlyKeys("a#1", "b#1", "c#1");
    }
}
