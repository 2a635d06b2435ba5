package dev.deskhand.codex.graph;

import static dev.deskhand.codex.graph.Crew.PARENT;
import static dev.deskhand.testkit.Patience.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.codex.plan.Plan;
import dev.deskhand.codex.plan.Plans;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.Arguments;
import dev.deskhand.testkit.Scratch;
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

class ControlTest {
    private final Crew crew = new Crew();

    @AfterEach
    void end() {
        crew.close();
    }

    @Test
    void theSamePlanIsKeptAndAnotherIsRefused() {
        crew.declare("a", "");

        assertThat(crew.declare("a", "budget: {}").path("verdict").asString()).isEqualTo("replayed");
        assertThatThrownBy(() -> crew.declare("b", "")).hasMessageContaining("plan-changed");
        assertThat(crew.launched).containsOnlyKeys("a#1");
    }

    @Test
    void anOutcomeIsTakenOnce() {
        crew.declare("a-done>b a-other>c", "");

        assertThat(crew.submit("a#1", "done", Arguments.of("{x: 1, y: 2}"))
                        .path("verdict")
                        .asString())
                .isEqualTo("committed");
        assertThat(crew.submit("a#1", "done", Arguments.of("{y: 2, x: 1}"))
                        .path("verdict")
                        .asString())
                .isEqualTo("replayed");
        assertThat(crew.submit("a#1", "done", 2).path("verdict").asString()).isEqualTo("conflict");
        assertThat(crew.submit("a#1", "other", 2).path("verdict").asString()).isEqualTo("settled");
        assertThat(crew.launched).containsOnlyKeys("a#1", "b#1");
    }

    @Test
    void aRejectedOutcomeLeavesTheAttemptOpen() {
        crew.scratch.configure("graph: {schemas: {memo: {type: object, required: [title]}}}");
        crew.declare(
                "a",
                "with: {a: {outcomes: [{id: 'done', data: {schema: 'memo'}, acceptance: [{validator: 'artifact-reference'}]}]}}");
        Scratch.write(crew.scratch.workspace().resolve("memo.md"), "x");
        BiFunction<String, String, Receipt> submit = (data, file) ->
                crew.launched.get("a#1").report().submit(new Submission("done", Arguments.of(data), List.of(file)));

        assertThat(submit.apply("{}", "memo.md").json().toString()).contains("rejected", "title");
        assertThat(submit.apply("{title: 't'}", "../graphs.db").json().toString())
                .contains("rejected", "not a file in the workspace");
        assertThat(submit.apply("{title: 't'}", "memo.md").accepted()).isTrue();
    }

    @Test
    void naturalCompletionSettlesOnlyATurnThatEndedWell() {
        String natural = "{completion: {mode: 'natural', outcome: 'done'}}";
        crew.declare("a b", "with: {a: " + natural + ", b: " + natural + "}");
        crew.end("a#1", Ending.COMPLETED);
        crew.end("b#1", Ending.UNKNOWN);

        assertThat(crew.snapshot().at("/nodes/0/output").asString()).isEqualTo("said a#1");
        assertThat(crew.snapshot().at("/nodes/1/status").asString()).isEqualTo("dispatched");
    }

    @Test
    void aFailureEndsOneAttemptAndARepeatedRetryStartsOnlyOne() {
        crew.declare("a-done>c b", "");
        assertThat(crew.control(PARENT, "failure", "node_id: 'a'")
                        .at("/cancellations/0/result")
                        .asString())
                .isEqualTo("confirmed");
        assertThat(crew.control(PARENT, "failure", "node_id: 'a'")
                        .path("verdict")
                        .asString())
                .isEqualTo("replayed");
        assertThatThrownBy(() -> crew.control(PARENT, "timeout", "node_id: 'a'"))
                .hasMessageContaining("control-conflict");
        assertThat(crew.submit("a#1", "done", 1).at("/refusals/0/code").asString())
                .isEqualTo("control-stopped");
        assertThat(crew.launched.get("b#1").interrupted()).isFalse();

        for (String more : List.of("", "", ", attempt_id: 'a#1'")) {
            crew.control(PARENT, "retry", "node_id: 'a'" + more);
        }
        assertThatThrownBy(() -> crew.control(PARENT, "failure", "node_id: 'a', attempt_id: 'a#1'"))
                .hasMessageContaining("attempt-not-current");
        crew.settle("a#2", "b#1", "c#1");
        assertThat(crew.launched).hasSize(4);
    }

    @Test
    void onlyTheDeclarerCancelsAndARetryThenStartsANewRun() {
        crew.declare("a", "");
        assertThatThrownBy(() -> crew.control("stranger", "cancel", "")).hasMessageStartingWith("policy_denied");
        assertThatThrownBy(() -> crew.control(PARENT, "cancel", "node_id: 'a'"))
                .hasMessageContaining("invalid-command");
        assertThatThrownBy(() -> crew.control(PARENT, "retry", "")).hasMessageContaining("graph-executing");
        crew.control(PARENT, "cancel", "");
        assertThatThrownBy(() -> crew.control(PARENT, "budget-stop", "")).hasMessageContaining("control-conflict");

        crew.control(PARENT, "retry", "");
        assertThat(crew.control(PARENT, "retry", "").path("run_id").asString()).isEqualTo("run-2");
        assertThat(crew.submit("a#1", "done", 1).at("/refusals/0/code").asString())
                .isEqualTo("run-superseded");
        crew.settle("a#2");
        assertThat(crew.graphs.snapshot(crew.id, "run-1").path("phase").asString())
                .isEqualTo("stopped");
    }

    @Test
    void aWaitTellsOfANoticeOnceAndThenWaitsForTheOtherWorkers() {
        crew.declare("a b", "");
        assertThat(crew.waited().path("status").asString()).isEqualTo("timeout");
        crew.end("a#1", Ending.FAILED);
        Supplier<JsonNode> waiting =
                () -> crew.graphs.await(crew.id, PARENT, null, Deadline.after(Duration.ofMinutes(1)));
        assertThat(waiting.get().path("status").asString()).isEqualTo("attention");

        CompletableFuture<JsonNode> second = CompletableFuture.supplyAsync(waiting, Thread::startVirtualThread);
        assertThat(Deadline.after(Duration.ofMillis(200)).completes(second)).isFalse();
        crew.settle("b#1");
        assertThat(second.join().at("/graph/nodes/1/status").asString()).isEqualTo("settled");
    }

    @Test
    void approvalsNeedAPolicyInTheUsersOwnFile() {
        Scratch.write(crew.scratch.workspace().resolve(".deskhand/config.json"), "{\"graph\": {\"approvals\": {}}}");
        crew.declare("a", "");

        assertThatThrownBy(() -> crew.control(PARENT, "approval-request", "node_id: 'a'"))
                .hasMessageContaining("policy-not-installed");
    }

    @Test
    void anOutcomeWaitsForItsApprover() {
        crew.scratch.configure("graph: {approvals: {approvers: [other-threads]}}");
        crew.declare("a-done>c b", "");
        assertThatThrownBy(
                        () -> crew.control(PARENT, "approval-request", "node_id: 'a', approver_session_id: 'parent'"))
                .hasMessageContaining("approver-not-allowed");
        crew.control(PARENT, "approval-request", "node_id: 'a', approver_session_id: 'boss'");
        CompletableFuture<JsonNode> held =
                CompletableFuture.supplyAsync(() -> crew.submit("a#1", "done", 1), Thread::startVirtualThread);
        String credential = crew.launched.get("a#1").assignment().credential();

        assertThat(crew.graphs
                        .submit(crew.id, "a", credential, new Submission("done", Json.tree(1), List.of()))
                        .json()
                        .toString())
                .contains("approval-pending");
        assertThat(crew.waited().at("/notices/0/kind").asString()).isEqualTo("approval-pending");
        assertThat(crew.milestones).extracting(Milestone::kind).containsExactly(Milestone.Kind.APPROVAL_PENDING);
        for (String other : List.of(PARENT, "stranger", "console")) {
            assertThatThrownBy(() -> crew.control(other, "approve", "node_id: 'a'"))
                    .hasMessageContaining("approver-not-allowed");
        }
        assertThat(held).isNotDone();
        crew.control("boss", "approve", "node_id: 'a'");
        assertThat(held.join().path("decision").asString()).isEqualTo("accepted");
        assertThatThrownBy(() -> crew.control("boss", "reject", "node_id: 'a'"))
                .hasMessageContaining("control-conflict");

        crew.control(PARENT, "approval-request", "node_id: 'b', expires_at: " + (System.currentTimeMillis() + 1000));
        assertThat(crew.submit("b#1", "done", 1).at("/refusals/0/code").asString())
                .isEqualTo("approval-expired");
    }

    @Test
    void aRequiredApprovalShowsTheOutcomeAndARejectionHoldsItBack() {
        crew.scratch.configure("graph: {approvals: {required_for: [coder]}}");
        crew.declare("a-done>b", "");
        CompletableFuture<JsonNode> held = CompletableFuture.supplyAsync(
                () -> crew.submit("a#1", "done", "drop it all"), Thread::startVirtualThread);
        patiently()
                .until(() ->
                        crew.snapshot().at("/approvals/0/reason").asString("").contains("drop it all"));

        crew.control("console", "reject", "node_id: 'a'");

        assertThat(held.join().at("/refusals/0/code").asString()).isEqualTo("approval-rejected");
        assertThat(crew.launched).containsOnlyKeys("a#1");
    }

    @Test
    void aCancelStoredByAnotherProcessReachesTheWorker() {
        crew.declare("a", "");
        try (var other = new Graphs(crew.file, _ -> {})) {
            var order = new Order("g", Order.Command.CANCEL, "why", null, null, null, null);
            other.control(
                    crew.id, order, PARENT, crew.caller, Optional.empty(), Deadline.after(Duration.ofSeconds(10)));
        }
        patiently().untilTrue(crew.launched.get("a#1").interrupted());
    }

    @Test
    void anOutcomeWhoseSuccessorCannotBeStoredIsNotStoredEither() throws SQLException {
        crew.declare("a-done>b", "");
        sql(
                "CREATE TRIGGER full BEFORE INSERT ON fact WHEN NEW.kind = 'dispatched' BEGIN SELECT RAISE(FAIL, 'disk full'); END");

        assertThatThrownBy(() -> crew.submit("a#1", "done", 1)).hasMessageStartingWith("storage_error");
        assertThat(crew.snapshot().at("/nodes/0/status").asString()).isEqualTo("dispatched");
        assertThat(crew.launched).containsOnlyKeys("a#1");

        sql("DROP TRIGGER full");
        crew.settle("a#1", "b#1");
    }

    @Test
    void aDamagedRecordAndANewerFileAreNamed() throws SQLException {
        crew.declare("a", "");
        crew.settle("a#1");
        sql("UPDATE fact SET body = '{' WHERE kind = 'settled'");
        try (var other = new Graphs(crew.file, _ -> {})) {
            assertThatThrownBy(() -> other.snapshot(crew.id, null)).hasMessageContaining("\"g\" is damaged");
        }
        sql("PRAGMA user_version = 99");
        try (var other = new Graphs(crew.file, _ -> {})) {
            assertThatThrownBy(() -> other.latest(1, Instant.EPOCH)).hasMessageContaining("newer Deskhand");
        }
    }

    @Test
    void aDeclarationDropsOnlyTheOldGraphsThatHaveFinished() throws SQLException {
        crew.declare("a", "");
        crew.settle("a#1");
        declareAs("running", "b");
        sql("UPDATE graph SET updated_at = 1");
        try (var other = new Graphs(crew.file, _ -> {})) {
            assertThat(other.snapshot(crew.id, null).path("phase").asString()).isEqualTo("complete");
            crew.scratch.configure("graph: {keep_days: 0}");
            declareAs("recent", "c");
            crew.settle("c#1");
            assertThat(other.inWorkspace("workspace")).contains(crew.id);

            crew.scratch.configure("");
            declareAs("new", "d");
            assertThat(other.inWorkspace("workspace"))
                    .extracting(GraphId::name)
                    .containsExactlyInAnyOrder("running", "recent", "new");
            assertThatThrownBy(() -> other.snapshot(crew.id, null)).hasMessageStartingWith("no_such_graph");
        }
    }

    private void declareAs(String name, String node) {
        ObjectNode written = Plans.of(node, "");
        crew.graphs.declare(new GraphId("workspace", name), PARENT, Plan.of(written), written, crew.mandate());
    }

    private void sql(String statement) throws SQLException {
        try (var database = DriverManager.getConnection("jdbc:sqlite:" + crew.file);
                var running = database.createStatement()) {
            running.executeUpdate(statement);
        }
    }
}
