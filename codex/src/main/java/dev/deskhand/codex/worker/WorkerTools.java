package dev.deskhand.codex.worker;

import dev.deskhand.agent.role.Role;
import dev.deskhand.codex.appserver.IsolatedThreads;
import dev.deskhand.codex.appserver.ThreadListener;
import dev.deskhand.codex.appserver.ThreadListener.ToolAnswer;
import dev.deskhand.codex.graph.SubmissionReceipt;
import dev.deskhand.codex.graph.WorkerLauncher;
import dev.deskhand.codex.plan.GraphJson;
import dev.deskhand.codex.plan.GraphRefusal;
import dev.deskhand.codex.worker.RoleLibrary.Kind;
import dev.deskhand.codex.worker.RoleLibrary.Named;
import dev.deskhand.codex.worker.RoleLibrary.Scope;
import dev.deskhand.codex.worker.RoleLibrary.TextQuery;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.tool.Result;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** All that a worker can ask of Deskhand: to take its outcome, and to read its role's documents. */
final class WorkerTools {
    private static final String SUBMIT = "graph_submit_outcome";

    /** The thread proves who submits, so the ids and the credential are only checked where they are given. */
    private record Submit(
            @Inline OutcomeArguments outcome,
            @Arg(min = 0) @Nullable String graphId,
            @Arg(min = 0) @Nullable String nodeId,
            @Arg(min = 0) @Nullable String credential) {}

    private record WorkerTool<A extends Record>(
            String description, Class<A> arguments, Function<A, ToolAnswer> handler) {
        ToolAnswer run(JsonNode given) {
            return handler.apply(RecordSchema.of(arguments).bind(given));
        }
    }

    private final WorkerLauncher.Assignment assignment;
    private final WorkerLauncher.Report report;
    private final RoleLibrary library;
    private final Map<String, WorkerTool<?>> tools = new LinkedHashMap<>();

    WorkerTools(WorkerPrompt prompt, WorkerLauncher.Report report) {
        assignment = prompt.assignment();
        this.report = report;
        Role role = prompt.role();
        library = new RoleLibrary(role, prompt.roles());
        tools.put(SUBMIT, new WorkerTool<>("Settle your node with one of its outcomes.", Submit.class, this::submit));
        boolean skills = library.has(Kind.SKILL);
        boolean references = library.has(Kind.REFERENCE);
        if (skills) {
            offer("load_role_skill", "Read a skill in full.", Named.class, named -> library.read(Kind.SKILL, named));
        }
        if (references) {
            offer(
                    "load_reference",
                    "Read a reference in full.",
                    Named.class,
                    named -> library.read(Kind.REFERENCE, named));
            offer("reference_search", "Find lines in the references.", TextQuery.class, library::searchReferences);
        }
        if (skills || references) {
            offer(
                    "asset_search",
                    "Find skills, functions and references by words in their name or description.",
                    RoleLibrary.AssetQuery.class,
                    library::searchAssets);
            offer(
                    "asset_inspect",
                    "Read a skill, function or reference in full.",
                    RoleLibrary.Typed.class,
                    typed -> library.read(typed.type(), typed.named()));
            offer("asset_validate", "List what is wrong in the role's files.", Scope.class, library::validate);
        }
        tools.keySet().removeIf(name -> !name.equals(SUBMIT) && !role.policy().allows(name));
    }

    RoleLibrary library() {
        return library;
    }

    List<IsolatedThreads.DynamicTool> declarations() {
        return tools.entrySet().stream()
                .map(tool -> new IsolatedThreads.DynamicTool(
                        "function",
                        tool.getKey(),
                        tool.getValue().description(),
                        RecordSchema.of(tool.getValue().arguments()).schema()))
                .toList();
    }

    ToolAnswer call(ThreadListener.ToolCall call) {
        WorkerTool<?> tool = tools.get(call.tool());
        try {
            if (tool == null) {
                throw new Failure(
                        Code.UNKNOWN_TOOL,
                        GraphRefusal.noneOf(call.tool(), "a tool of yours", tools.keySet()),
                        "use one of those");
            }
            return tool.run(call.tool().equals(SUBMIT) ? OutcomeArguments.boxed(call.arguments()) : call.arguments());
        } catch (Failure failure) {
            return new ToolAnswer(false, Result.of(failure).text());
        }
    }

    private <A extends Record> void offer(
            String name, String description, Class<A> arguments, Function<A, String> read) {
        tools.put(name, new WorkerTool<>(description, arguments, given -> new ToolAnswer(true, read.apply(given))));
    }

    private ToolAnswer submit(Submit given) {
        requireOwn("graph_id", given.graphId(), assignment.graph());
        requireOwn("node_id", given.nodeId(), assignment.node().id());
        requireOwn("credential", given.credential(), assignment.credential());
        SubmissionReceipt receipt = report.submit(given.outcome().submission());
        return new ToolAnswer(receipt.accepted(), Json.write(GraphJson.object(receipt)));
    }

    private static void requireOwn(String name, @Nullable String given, String own) {
        if (given != null && !given.equals(own)) {
            throw new GraphRefusal("attempt-mismatch", "it is not that of your own attempt", name)
                    .failure("leave it out");
        }
    }
}
