package dev.deskhand.codex.orchestration;

import dev.deskhand.agent.extension.Topology;
import dev.deskhand.agent.role.Collaboration;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.codex.appserver.CodexInstallation;
import dev.deskhand.codex.graph.GraphControlRequest;
import dev.deskhand.codex.graph.GraphId;
import dev.deskhand.codex.graph.GraphMilestone;
import dev.deskhand.codex.graph.GraphService;
import dev.deskhand.codex.graph.LaunchAuthority;
import dev.deskhand.codex.graph.OutcomeSubmission;
import dev.deskhand.codex.graph.SubmissionReceipt;
import dev.deskhand.codex.identity.CallingThread;
import dev.deskhand.codex.identity.SubAgentRoles;
import dev.deskhand.codex.plan.GraphDeclaration;
import dev.deskhand.codex.plan.GraphJson;
import dev.deskhand.codex.plan.GraphPlan;
import dev.deskhand.codex.plan.GraphRefusal;
import dev.deskhand.codex.plan.GraphSettings;
import dev.deskhand.codex.plan.OutcomeValidators;
import dev.deskhand.codex.plan.PlanPrerequisites;
import dev.deskhand.codex.plan.TopologyExpander;
import dev.deskhand.codex.worker.CodexWorkerPool;
import dev.deskhand.codex.worker.OutcomeArguments;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.config.ConfigSection;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.tool.Tool.Effect;
import dev.deskhand.core.tool.ToolFamily;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The six {@code graph_*} tools. */
public final class GraphFamily implements ToolFamily {
    private static final Duration GRACE = Duration.ofSeconds(5);
    private static final String SUBMIT = "graph_submit_outcome";

    record Declare(
            @Arg("{version:3, name, nodes:[{id, agent (a role), prompt, outcomes:[{id}], inputs?:[{from, outcome,"
                    + " when?:\"triggered\"}], join?:{strategy:all|any|quorum, quorum?}, budget?:{timeout_ms}}],"
                    + " edges:[{from, to, outcome}], loop_groups?:[{id, nodes, max_traversals, continuation_outcome,"
                    + " exit_outcome}], budget?:{max_executions}}, or {version:3, name, topology:{name:pipeline|"
                    + "review-loop|star, agents, prompt}}")
            ObjectNode declaration,

            @Arg(value = "Must equal its name", min = 0) @Nullable
            String graphId,

            @Arg(max = 100) @Nullable List<GraphDeclaration.Requirement> supportedValidators) {}

    record Wait(
            @Arg(max = 128) String graphId,
            @Arg(min = 0) @Nullable String runId,
            @Arg(orElse = "540000", min = 1, max = 540_000) int timeoutMs,
            @Arg(orElse = "true") boolean includeOutput) {}

    record Submit(
            @Arg(max = 128) String graphId,
            @Arg(max = 128) String nodeId,
            @Inline OutcomeArguments outcome,

            @Arg(value = "Issued to the attempt's worker", max = 200, verbatim = true) @Nullable
            String credential) {}

    record Nothing() {}

    private final CodexWorkerPool workers;
    private final RoleRegistry roles;
    private final SubAgentRoles subAgentRoles;
    private final Function<Caller, Map<String, Topology>> topologies;
    private final Consumer<GraphMilestone> listener;
    private final Map<Path, GraphService> byUser = new ConcurrentHashMap<>();

    /** {@code topologies} gives those that extensions add for a caller and its role. The listener must not block. */
    public GraphFamily(
            CodexWorkerPool workers,
            RoleRegistry roles,
            SubAgentRoles subAgentRoles,
            Function<Caller, Map<String, Topology>> topologies,
            Consumer<GraphMilestone> listener) {
        this.workers = workers;
        this.roles = roles;
        this.subAgentRoles = subAgentRoles;
        this.topologies = topologies;
        this.listener = listener;
    }

    @Override
    public String name() {
        return "graph";
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.of(
                        "graph_declare",
                        Effect.CHANGES,
                        "From Codex only: start a graph of workers, each playing a role inside your sandbox. Then call graph_wait.",
                        Declare.class,
                        this::declare),
                Tool.of(
                                "graph_wait",
                                Effect.READS,
                                "Wait until your graph ends or needs attention.",
                                Wait.class,
                                this::await)
                        .allowing(GRACE),
                Tool.of(
                        "graph_status",
                        Effect.READS,
                        "Show one graph, or without graph_id list them.",
                        GraphStatusTool.class,
                        (status, call) -> status.run(graphs(call), call.caller().workspace(), threadOf(call))),
                Tool.of(
                        "graph_control",
                        Effect.CHANGES,
                        "Stop your graph, end or retry a node's attempt, or ask for and decide an approval.",
                        GraphControlRequest.class,
                        this::control),
                Tool.of(
                        "graph_audit",
                        Effect.READS,
                        "List this workspace's stored graphs, unfinished work and unreadable records.",
                        Nothing.class,
                        (_, call) -> GraphAudit.of(new GraphListing(graphs(call), workspaceOf(call)))),
                Tool.of(
                        SUBMIT,
                        Effect.CHANGES,
                        "Settle a node, as the holder of its attempt's credential.",
                        Submit.class,
                        this::submit));
    }

    @Override
    public Optional<String> gateKey() {
        return Optional.of("codexGraphs");
    }

    @Override
    public Optional<ConfigSection<?>> section() {
        return Optional.of(GraphSettings.SECTION);
    }

    @Override
    public Optional<String> missingPart(Caller caller, Config config) {
        return CodexInstallation.whyMissing(caller.environment());
    }

    @Override
    public Result around(Call call, Interceptor.Chain chain) {
        CallingThread.require(call);
        return chain.proceed(
                call.tool().name().equals(SUBMIT)
                        ? call.withArguments(OutcomeArguments.boxed(call.arguments()))
                        : call);
    }

    /** The graphs of the user who has those folders. */
    public GraphService graphs(UserFolders homes) {
        return byUser.computeIfAbsent(homes.data().resolve("graphs.db"), file -> new GraphService(file, listener));
    }

    @Override
    public void release(Caller caller) {
        endWork(other -> other.id().equals(caller.id()));
    }

    @Override
    public void close() {
        endWork(_ -> true);
        byUser.values().forEach(GraphService::close);
    }

    private static String threadOf(Call call) {
        return CallingThread.require(call).id();
    }

    private static String workspaceOf(Call call) {
        return call.caller().workspace().toString();
    }

    /** Dispatching stops first, so that the end of one worker starts no other. */
    private void endWork(Predicate<Caller> whose) {
        if (!byUser.isEmpty()) {
            var ends = new ArrayList<CompletableFuture<?>>();
            byUser.values().forEach(graphs -> ends.add(graphs.withdraw(whose)));
            ends.add(workers.end(whose));
            var _ = Deadline.after(GRACE).completes(CompletableFuture.allOf(ends.toArray(CompletableFuture<?>[]::new)));
        }
    }

    private Result declare(Declare given, Call call) {
        Supplier<Optional<Collaboration>> own = () -> Optional.ofNullable(
                        acting(call).role())
                .flatMap(roles.fresh(call.caller().workspace(), call.caller().environment())::find)
                .flatMap(Role::collaboration);
        GraphPlan plan = GraphPlan.of(
                TopologyExpander.expand(given.declaration(), () -> topologies.apply(acting(call)), own, call.caller()));
        String name = plan.declaration().name();
        if (given.graphId() != null && !given.graphId().equals(name)) {
            throw new GraphRefusal("name-mismatch", "it is not the declaration's name", "graph_id")
                    .failure("leave it out");
        }
        LaunchAuthority authority = authorize(plan, given.supportedValidators(), call);
        ObjectNode reply = GraphJson.object(graphs(call).declare(idOf(name, call), threadOf(call), plan, authority));
        reply.putObject("parent_notification").put("available", false).put("reason", "call graph_wait");
        return GraphReplies.json(reply);
    }

    private Result await(Wait given, Call call) {
        Deadline deadline = call.deadline().within(Duration.ofMillis(given.timeoutMs()));
        String thread = threadOf(call);
        return GraphReplies.ofWait(
                graphs(call).await(idOf(given.graphId(), call), thread, given.runId(), deadline),
                given.includeOutput());
    }

    private Result control(GraphControlRequest given, Call call) {
        GraphId id = idOf(given.graphId(), call);
        String thread = threadOf(call);
        if (thread.equals(GraphSettings.Approvals.CONSOLE)) {
            throw new Failure(Code.POLICY_DENIED, "no thread may be called console", "call it from Codex");
        }
        Optional<LaunchAuthority> authority = given.command() == GraphControlRequest.Command.RETRY
                ? Optional.of(authorize(graphs(call).planOf(id, thread), null, call))
                : Optional.empty();
        return GraphReplies.json(graphs(call).control(id, given, thread, call.caller(), authority, call.deadline()));
    }

    private Result submit(Submit given, Call call) {
        OutcomeSubmission submission = given.outcome().submission();
        SubmissionReceipt receipt =
                graphs(call).submit(idOf(given.graphId(), call), given.nodeId(), given.credential(), submission);
        if (!receipt.accepted()) {
            throw receipt.toFailure();
        }
        return GraphReplies.json(receipt);
    }

    private LaunchAuthority authorize(
            GraphPlan plan, @Nullable List<GraphDeclaration.Requirement> supported, Call call) {
        Caller caller = acting(call);
        RoleSet known = roles.fresh(caller.workspace(), caller.environment());
        GraphSettings settings = GraphSettings.of(caller.folders());
        var validators = new OutcomeValidators(settings, caller.workspace());
        new PlanPrerequisites(known, Optional.ofNullable(caller.role()), settings, validators).require(plan, supported);
        return new LaunchAuthority(
                caller, workers.launcher(CallingThread.require(call), caller, known, validators), settings, validators);
    }

    /** The caller, in the role of its thread if that has one. */
    private Caller acting(Call call) {
        return subAgentRoles.roleOf(call).map(call.caller()::actingAs).orElse(call.caller());
    }

    private GraphService graphs(Call call) {
        return graphs(call.caller().folders());
    }

    private static GraphId idOf(String name, Call call) {
        return new GraphId(workspaceOf(call), name);
    }
}
