package dev.deskhand.codex.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.agent.extension.Topology;
import dev.deskhand.codex.CodexToolsFixture;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code graph_declare} refuses, before any Codex is started. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GraphDeclarationTest {
    private final CodexToolsFixture fixture = new CodexToolsFixture();
    private final ToolClient parent = fixture.as("parent");

    @BeforeAll
    void roles() {
        fixture.user.role("coder", "name: Coder\nprompt: Code.\nsubagents: [{name: Private, prompt: Help.}]\n");
    }

    @AfterAll
    void nothingWasStoredOrStarted() {
        try (fixture) {
            assertThat(parent.ok("graph_audit", "{}").text()).contains("\"total\":0");
            assertThat(new UserFolders(fixture.environment).data().resolve("graphs.db"))
                    .doesNotExist();
            assertThat(fixture.proxy.sent()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        a                   | version: 2                                                  | invalid-value at version
        a                   | with: {a: {promt: 'x'}}                                     | unknown-key at nodes[0].promt
        a                   | with: {a: {agent: null}}                                    | missing-field at nodes[0].agent
        a                   | with: {a: {outcomes: []}}                                   | invalid-value at nodes[0].outcomes
        a                   | with: {a: {budget: {max_retries: 2}}}                       | unsupported at nodes[0].budget.max_retries
        a                   | budget: {max_cost_usd: 2}                                   | unsupported at budget.max_cost_usd
        a                   | with: {a: {toolPresentation: {mode: 'code'}}}               | unsupported at nodes[0].toolPresentation.mode
        a b                 | with: {b: {id: 'a'}}                                        | duplicate-id at nodes[1].id
        a-done>b            | with: {b: {id: 'c'}}                                        | unknown-node at edges[0].to
        a-won>b             | with: {a: {outcomes: [{id: 'lost'}]}}                       | unknown-outcome at edges[0].outcome
        a-done>b a-done>b   | with: {}                                                    | duplicate-edge at edges[1]
        a-done>b b-done>a   | with: {}                                                    | unbounded-cycle at edges[1]
        a-done>b            | with: {b: {join: {strategy: 'quorum', quorum: 2}}}          | invalid-join at nodes[1].join.quorum
        a b                 | with: {b: {inputs: [{from: 'a', outcome: 'done'}]}}         | input-not-upstream at nodes[1].inputs[0].from
        a                   | with: {a: {agent: 'coder--private'}}                        | unknown-agent at nodes[0].agent
        a                   | with: {a: {outcomes: [{id: 'x', data: {schema: 'memo'}}]}}  | validator-not-installed at nodes[0].outcomes[0].data.schema: "memo"
        a                   | with: {a: {outcomes: [{id: 'x', acceptance: [{validator: 'lint', version: 2}]}]}} | acceptance: "lint@2" is not an installed
        a                   | completion_policy: {id: 'lenient'}                          | policy-not-installed at completion_policy.id: "lenient"
        a                   | with: {a: {completion: {mode: 'natural', outcome: 'done'}}} | policy-not-installed at nodes[0].completion.mode
        a                   | topology: {name: 'star', agents: ['coder'], prompt: 'x'}    | invalid-topology at nodes
        a-again>b           | loop_groups: [{id: 'l', nodes: ['a'], max_traversals: 1, continuation_outcome: 'again', exit_outcome: 'done'}] | invalid-loop at loop_groups[0].continuation_outcome
        """)
    void aMistakeIsRefusedWithItsPath(String edges, String more, String refusal) {
        ToolReply reply = parent.call("graph_declare", "{declaration: %s}", TestDeclarations.of(edges, more))
                .failedWith("graph_refused");

        assertThat(reply.text()).contains(refusal);
        assertThat(reply.text())
                .contains(reply.metadata().at("/refusals/0/path").asString());
    }

    @Test
    void aCallWithoutAThreadOrASandboxStartsNothing() {
        String declaration = Json.write(TestDeclarations.of("a", ""));
        for (String tool : List.of("declare", "wait", "status", "control", "audit", "submit_outcome")) {
            fixture.plain().call("graph_" + tool, "{}").failedWith("policy_denied");
        }
        fixture.with(TestArguments.of("{threadId: 'p', sessionId: 'p'}"))
                .call("graph_declare", "{declaration: %s}", declaration)
                .failedWith("sandbox_failed");
        assertThat(parent.call("graph_declare", "{declaration: %s, graph_id: 'other'}", declaration)
                        .text())
                .contains("name-mismatch");
        parent.call("graph_wait", "{graph_id: 'g'}").failedWith("no_such_graph");
    }

    @Test
    void topologiesBecomePlans() {
        Topology ring = (agents, _) -> List.of(
                new Topology.Edge("parent", "a", null, false),
                new Topology.Edge("a", "b", null, false),
                new Topology.Edge("b", "a", null, false),
                new Topology.Edge("b", "c", "pass", false),
                new Topology.Edge(agents.getLast(), "parent", null, true));
        Function<String, GraphPlan> plan = name -> GraphPlan.of(TopologyExpander.expand(
                TestArguments.of(
                                "{version: 3, name: 'g', topology: {name: %s, agents: ['a', 'b', 'c'], prompt: 'Go'}}",
                                name)
                        .asObject(),
                () -> Map.of("ring", ring),
                Optional::empty,
                fixture.scratch.caller("x")));

        assertThat(plan.apply("star").routes().entries()).containsExactly("a", "b", "c");
        assertThat(edges(plan.apply("pipeline"))).isEqualTo("a-done>b b-done>c");
        assertThat(edges(plan.apply("review-loop"))).isEqualTo("a-done>b b-done>c c-revise>a");
        assertThat(plan.apply("review-loop").node("c").outcomeIds()).containsExactly("revise", "approve");
        assertThat(edges(plan.apply("ring"))).isEqualTo("a-done>b b-revise>a b-pass>c");
        assertThat(plan.apply("ring").declaration().loopGroups().getFirst().exitOutcome())
                .isEqualTo("pass");
        assertThatThrownBy(() -> plan.apply("mesh"))
                .hasMessageContaining("topology-not-installed at topology.name: \"mesh\"");
    }

    @Test
    void theLargestGraphIsRead() {
        String chain = IntStream.range(1, 1000)
                .mapToObj(i -> "n" + i + "-done>n" + (i + 1))
                .collect(Collectors.joining(" "));

        assertThat(GraphPlan.of(TestDeclarations.of(chain, "")).routes().entries())
                .containsExactly("n1");
    }

    private static String edges(GraphPlan plan) {
        return plan.declaration().edges().stream()
                .map(edge -> edge.from() + "-" + edge.outcome() + ">" + edge.to())
                .collect(Collectors.joining(" "));
    }
}
