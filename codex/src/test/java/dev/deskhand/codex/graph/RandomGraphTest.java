package dev.deskhand.codex.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.codex.plan.GraphPlan;
import dev.deskhand.codex.plan.TestDeclarations;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.TestArguments;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** Random declarations, run with random outcomes in a random order. */
class RandomGraphTest {
    @Property(tries = 300, seed = "10")
    void aDeclarationIsRefusedOrRunsToAnEndThatItsFactsReproduce(@ForAll Random random) {
        String[] nodes = IntStream.rangeClosed(0, random.nextInt(6))
                .mapToObj(i -> "n" + i)
                .toArray(String[]::new);
        var edges = new LinkedHashSet<>(List.of(nodes));
        for (int i = random.nextInt(10); i >= 0; i--) {
            int from = random.nextInt(nodes.length);
            int to = random.nextInt(nodes.length);
            edges.add(nodes[from] + (to <= from || random.nextInt(5) == 0 ? "-again>" : "-done>") + nodes[to]);
        }
        String joins = Stream.of(nodes)
                .filter(_ -> random.nextBoolean())
                .map(node -> node + ": {join: {strategy: 'any'}}")
                .collect(Collectors.joining(", "));
        boolean loops = edges.stream().anyMatch(edge -> edge.contains("again"));
        GraphPlan plan = GraphPlan.of(TestDeclarations.of(
                String.join(" ", edges),
                (loops ? TestDeclarations.loop(3, nodes) + ", " : "") + "with: {" + joins + "}"));
        var transaction = new GraphTransaction(new GraphState(1, new GraphId("w", "g"), "p", "r", plan));
        transaction.add(new GraphFact.RunStarted(""));
        GraphRun run = transaction.graph.run();

        NodeDispatcher.advance(transaction, "me", 3);
        assertThat(run.attempts).isNotEmpty();
        while (run.executing()) {
            List<NodeAttempt> open = run.underWay().toList();
            assertThat(open).as("%s", edges).isNotEmpty().hasSizeLessThanOrEqualTo(3);
            assertThat(run.attempts).as("%s", edges).hasSizeLessThan(2000);
            NodeAttempt attempt = open.get(random.nextInt(open.size()));
            List<String> outcomes = plan.node(attempt.node).outcomeIds();
            var result = new OutcomeSubmission(
                    outcomes.get(random.nextInt(outcomes.size())), NullNode.getInstance(), List.of());
            assertThat(new SubmissionDecision(transaction, attempt, result)
                            .decide(List.of(), null)
                            .decision())
                    .isEqualTo(GraphSnapshot.Acceptance.ACCEPTED);
            NodeDispatcher.advance(transaction, "me", 3);
        }

        if (!loops) {
            assertThat(run.attempts).extracting(attempt -> attempt.node).containsExactlyInAnyOrder(nodes);
        }
        var replayed = new GraphState(1, transaction.graph.id, "p", "r", plan);
        transaction.facts.forEach(
                fact -> replayed.apply(Json.MAPPER.readValue(Json.write(fact), fact.getClass()), transaction.now));
        assertThat(new RunInspector(replayed, replayed.run(), _ -> true, 0).snapshot())
                .isEqualTo(new RunInspector(transaction.graph, run, _ -> true, 0).snapshot());
    }

    @Property(tries = 500, seed = "11")
    void aDamagedDeclarationIsReadOrRefusedButNeverCrashes(@ForAll Random random) {
        ObjectNode written = TestDeclarations.of(
                "a-done>b b-again>a b-done>c",
                TestDeclarations.loop(2, "a", "b")
                        + ", budget: {max_executions: 9}, with: {c: {inputs: [{from: 'a', outcome: 'done'}], join: {strategy: 'quorum', quorum: 1}}}");
        JsonNode junk = TestArguments.of(
                "[null, 0, -1, 1e99, '', 'a', 'b', 'done', true, [], {}, [null], [[]], ['a'], '{', '\\u0000']");
        for (int i = random.nextInt(3); i >= 0; i--) {
            List<ObjectNode> holders =
                    objectsIn(written).filter(object -> !object.isEmpty()).toList();
            ObjectNode holder = holders.get(random.nextInt(holders.size()));
            holder.set(
                    List.copyOf(holder.propertyNames()).get(random.nextInt(holder.size())),
                    junk.get(random.nextInt(junk.size())));
        }
        try {
            assertThat(GraphPlan.of(written).routes().entries()).isNotEmpty();
        } catch (Failure refusal) {
            assertThat(refusal.reason()).matches("[a-z-]+ at [a-z_]+.*");
        }
    }

    private static Stream<ObjectNode> objectsIn(JsonNode value) {
        return Stream.concat(
                value.isObject() ? Stream.of(value.asObject()) : Stream.empty(),
                value.valueStream().flatMap(RandomGraphTest::objectsIn));
    }
}
