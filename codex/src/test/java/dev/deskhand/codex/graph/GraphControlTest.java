package dev.deskhand.codex.graph;

import static dev.deskhand.codex.graph.FakeGraphWorkers.PARENT;
import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.codex.plan.GraphJson;
import dev.deskhand.codex.plan.GraphPlan;
import dev.deskhand.codex.plan.TestDeclarations;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class GraphControlTest {
    private final FakeGraphWorkers workers = new FakeGraphWorkers();

    @AfterEach
    void end() {
        workers.close();
    }

    @Test
    void theSamePlanIsKeptAndAnotherIsRefused() {
        workers.declare("a", "");

        assertThat(workers.declare("a", "budget: {}").path("verdict").asString())
                .isEqualTo("replayed");
        assertThatThrownBy(() -> workers.declare("b", "")).hasMessageContaining("plan-changed");
        assertThat(workers.launched).containsOnlyKeys("a#1");
    }

    @Test
    void anOutcomeIsTakenOnce() {
        workers.declare("a-done>b a-other>c", "");

        assertThat(workers.submit("a#1", "done", TestArguments.of("{x: 1, y: 2}"))
                        .path("verdict")
                        .asString())
                .isEqualTo("committed");
        assertThat(workers.submit("a#1", "done", TestArguments.of("{y: 2, x: 1}"))
                        .path("verdict")
                        .asString())
                .isEqualTo("replayed");
        assertThat(workers.submit("a#1", "done", 2).path("verdict").asString()).isEqualTo("conflict");
        assertThat(workers.submit("a#1", "other", 2).path("verdict").asString()).isEqualTo("settled");
        assertThat(workers.launched).containsOnlyKeys("a#1", "b#1");
    }

    @Test
    void aRejectedOutcomeLeavesTheAttemptOpen() {
        workers.scratch.configure("graph: {schemas: {memo: {type: object, required: [title]}}}");
        workers.declare(
                "a",
                "with: {a: {outcomes: [{id: 'done', data: {schema: 'memo'}, acceptance: [{validator: 'artifact-reference'}]}]}}");
        ScratchUser.write(workers.scratch.workspace().resolve("memo.md"), "x");
        BiFunction<String, String, SubmissionReceipt> submit = (data, file) -> workers.launched
                .get("a#1")
                .report()
                .submit(new OutcomeSubmission("done", TestArguments.of(data), List.of(file)));

        assertThat(GraphJson.object(submit.apply("{}", "memo.md")).toString()).contains("rejected", "title");
        assertThat(GraphJson.object(submit.apply("{title: 't'}", "../graphs.db"))
                        .toString())
                .contains("rejected", "not a file in the workspace");
        assertThat(submit.apply("{title: 't'}", "memo.md").accepted()).isTrue();
    }

    @Test
    void naturalCompletionSettlesOnlyATurnThatEndedWell() {
        String natural = "{completion: {mode: 'natural', outcome: 'done'}}";
        workers.declare("a b", "with: {a: " + natural + ", b: " + natural + "}");
        workers.end("a#1", WorkerEnding.COMPLETED);
        workers.end("b#1", WorkerEnding.UNKNOWN);

        assertThat(workers.snapshot().at("/nodes/0/output").asString()).isEqualTo("said a#1");
        assertThat(workers.snapshot().at("/nodes/1/status").asString()).isEqualTo("dispatched");
    }

    @Test
    void aFailureEndsOneAttemptAndARepeatedRetryStartsOnlyOne() {
        workers.declare("a-done>c b", "");
        assertThat(workers.control(PARENT, "failure", "node_id: 'a'")
                        .at("/cancellations/0/result")
                        .asString())
                .isEqualTo("confirmed");
        assertThat(workers.control(PARENT, "failure", "node_id: 'a'")
                        .path("verdict")
                        .asString())
                .isEqualTo("replayed");
        assertThatThrownBy(() -> workers.control(PARENT, "timeout", "node_id: 'a'"))
                .hasMessageContaining("control-conflict");
        assertThat(workers.submit("a#1", "done", 1).at("/refusals/0/code").asString())
                .isEqualTo("control-stopped");
        assertThat(workers.launched.get("b#1").interrupted()).isFalse();

        for (String more : List.of("", "", ", attempt_id: 'a#1'")) {
            workers.control(PARENT, "retry", "node_id: 'a'" + more);
        }
        assertThatThrownBy(() -> workers.control(PARENT, "failure", "node_id: 'a', attempt_id: 'a#1'"))
                .hasMessageContaining("attempt-not-current");
        workers.settle("a#2", "b#1", "c#1");
        assertThat(workers.launched).hasSize(4);
    }

    @Test
    void onlyTheDeclarerCancelsAndARetryThenStartsANewRun() {
        workers.declare("a", "");
        assertThatThrownBy(() -> workers.control("stranger", "cancel", "")).hasMessageStartingWith("policy_denied");
        assertThatThrownBy(() -> workers.control(PARENT, "cancel", "node_id: 'a'"))
                .hasMessageContaining("invalid-command");
        assertThatThrownBy(() -> workers.control(PARENT, "retry", "")).hasMessageContaining("graph-executing");
        workers.control(PARENT, "cancel", "");
        assertThatThrownBy(() -> workers.control(PARENT, "budget-stop", "")).hasMessageContaining("control-conflict");

        workers.control(PARENT, "retry", "");
        assertThat(workers.control(PARENT, "retry", "").path("run_id").asString())
                .isEqualTo("run-2");
        assertThat(workers.submit("a#1", "done", 1).at("/refusals/0/code").asString())
                .isEqualTo("run-superseded");
        workers.settle("a#2");
        assertThat(workers.graphs.snapshot(workers.id, "run-1").heading().phase())
                .isEqualTo(GraphSnapshot.Phase.STOPPED);
    }

    @Test
    void aWaitTellsOfANoticeOnceAndThenWaitsForTheOtherWorkers() {
        workers.declare("a b", "");
        assertThat(workers.waited().timedOut()).isTrue();
        workers.end("a#1", WorkerEnding.FAILED);
        Supplier<GraphService.Waited> waiting =
                () -> workers.graphs.await(workers.id, PARENT, null, Deadline.after(Duration.ofMinutes(1)));
        assertThat(waiting.get().snapshot().notices())
                .extracting(GraphSnapshot.Notice::kind)
                .containsExactly("turn-failed");

        CompletableFuture<GraphService.Waited> second =
                CompletableFuture.supplyAsync(waiting, Thread::startVirtualThread);
        assertThat(Deadline.after(Duration.ofMillis(200)).completes(second)).isFalse();
        workers.settle("b#1");
        assertThat(second.join().snapshot().nodes().get(1).status()).isEqualTo(GraphSnapshot.NodeStatus.SETTLED);
    }

    @Test
    void approvalsNeedAPolicyInTheUsersOwnFile() {
        ScratchUser.write(
                workers.scratch.workspace().resolve(".deskhand/config.json"), "{\"graph\": {\"approvals\": {}}}");
        workers.declare("a", "");

        assertThatThrownBy(() -> workers.control(PARENT, "approval-request", "node_id: 'a'"))
                .hasMessageContaining("policy-not-installed");
    }

    @Test
    void anOutcomeWaitsForItsApprover() {
        workers.scratch.configure("graph: {approvals: {approvers: [other-threads]}}");
        workers.declare("a-done>c b", "");
        assertThatThrownBy(() ->
                        workers.control(PARENT, "approval-request", "node_id: 'a', approver_session_id: 'parent'"))
                .hasMessageContaining("approver-not-allowed");
        workers.control(PARENT, "approval-request", "node_id: 'a', approver_session_id: 'boss'");
        CompletableFuture<JsonNode> held =
                CompletableFuture.supplyAsync(() -> workers.submit("a#1", "done", 1), Thread::startVirtualThread);
        String credential = workers.launched.get("a#1").assignment().credential();

        assertThat(workers.graphs
                        .submit(workers.id, "a", credential, new OutcomeSubmission("done", Json.tree(1), List.of()))
                        .toFailure()
                        .reason())
                .contains("approval-pending");
        assertThat(workers.waited().snapshot().notices().getFirst().kind()).isEqualTo("approval-pending");
        assertThat(workers.milestones)
                .extracting(GraphMilestone::kind)
                .containsExactly(GraphMilestone.Kind.APPROVAL_PENDING);
        for (String other : List.of(PARENT, "stranger", "console")) {
            assertThatThrownBy(() -> workers.control(other, "approve", "node_id: 'a'"))
                    .hasMessageContaining("approver-not-allowed");
        }
        assertThat(held).isNotDone();
        workers.control("boss", "approve", "node_id: 'a'");
        assertThat(held.join().path("decision").asString()).isEqualTo("accepted");
        assertThatThrownBy(() -> workers.control("boss", "reject", "node_id: 'a'"))
                .hasMessageContaining("control-conflict");

        workers.control(PARENT, "approval-request", "node_id: 'b', expires_at: " + (System.currentTimeMillis() + 1000));
        assertThat(workers.submit("b#1", "done", 1).at("/refusals/0/code").asString())
                .isEqualTo("approval-expired");
    }

    @Test
    void aRequiredApprovalShowsTheOutcomeAndARejectionHoldsItBack() {
        workers.scratch.configure("graph: {approvals: {required_for: [coder]}}");
        workers.declare("a-done>b", "");
        CompletableFuture<JsonNode> held = CompletableFuture.supplyAsync(
                () -> workers.submit("a#1", "done", "drop it all"), Thread::startVirtualThread);
        patiently()
                .until(() -> workers.snapshot()
                        .at("/approvals/0/reason")
                        .asString("")
                        .contains("drop it all"));

        workers.control("console", "reject", "node_id: 'a'");

        assertThat(held.join().at("/refusals/0/code").asString()).isEqualTo("approval-rejected");
        assertThat(workers.launched).containsOnlyKeys("a#1");
    }

    @Test
    void aCancelStoredByAnotherProcessReachesTheWorker() {
        workers.declare("a", "");
        try (var other = new GraphService(workers.file, _ -> {})) {
            var given = new GraphControlRequest("g", GraphControlRequest.Command.CANCEL, "why", null, null, null, null);
            other.control(
                    workers.id,
                    given,
                    PARENT,
                    workers.caller,
                    Optional.empty(),
                    Deadline.after(Duration.ofSeconds(10)));
        }
        patiently().untilTrue(workers.launched.get("a#1").interrupted());
    }

    @Test
    void anOutcomeWhoseSuccessorCannotBeStoredIsNotStoredEither() throws SQLException {
        workers.declare("a-done>b", "");
        sql(
                "CREATE TRIGGER full BEFORE INSERT ON fact WHEN NEW.kind = 'dispatched' BEGIN SELECT RAISE(FAIL, 'disk full'); END");

        assertThatThrownBy(() -> workers.submit("a#1", "done", 1)).hasMessageStartingWith("storage_error");
        assertThat(workers.snapshot().at("/nodes/0/status").asString()).isEqualTo("dispatched");
        assertThat(workers.launched).containsOnlyKeys("a#1");

        sql("DROP TRIGGER full");
        workers.settle("a#1", "b#1");
    }

    @Test
    void aDamagedRecordAndANewerFileAreNamed() throws SQLException {
        workers.declare("a", "");
        workers.settle("a#1");
        sql("UPDATE fact SET body = '{' WHERE kind = 'settled'");
        try (var other = new GraphService(workers.file, _ -> {})) {
            assertThatThrownBy(() -> other.snapshot(workers.id, null)).hasMessageContaining("\"g\" is damaged");
        }
        sql("PRAGMA user_version = 99");
        try (var other = new GraphService(workers.file, _ -> {})) {
            assertThatThrownBy(() -> other.latest(1, Instant.EPOCH)).hasMessageContaining("newer Deskhand");
        }
    }

    @Test
    void aDeclarationDropsOnlyTheOldGraphsThatHaveFinished() throws SQLException {
        workers.declare("a", "");
        workers.settle("a#1");
        declareAs("running", "b");
        sql("UPDATE graph SET updated_at = 1");
        try (var other = new GraphService(workers.file, _ -> {})) {
            assertThat(other.snapshot(workers.id, null).heading().phase()).isEqualTo(GraphSnapshot.Phase.COMPLETE);
            workers.scratch.configure("graph: {keep_days: 0}");
            declareAs("recent", "c");
            workers.settle("c#1");
            assertThat(other.inWorkspace("workspace")).contains(workers.id);

            workers.scratch.configure("");
            declareAs("new", "d");
            assertThat(other.inWorkspace("workspace"))
                    .extracting(GraphId::name)
                    .containsExactlyInAnyOrder("running", "recent", "new");
            assertThatThrownBy(() -> other.snapshot(workers.id, null)).hasMessageStartingWith("no_such_graph");
        }
    }

    private void declareAs(String name, String node) {
        ObjectNode written = TestDeclarations.of(node, "");
        workers.graphs.declare(new GraphId("workspace", name), PARENT, GraphPlan.of(written), workers.authority());
    }

    private void sql(String statement) throws SQLException {
        try (var database = DriverManager.getConnection("jdbc:sqlite:" + workers.file);
                var running = database.createStatement()) {
            running.executeUpdate(statement);
        }
    }
}
