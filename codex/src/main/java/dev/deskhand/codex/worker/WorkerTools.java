package dev.deskhand.codex.worker;

import dev.deskhand.agent.role.Role;
import dev.deskhand.codex.graph.SubmissionReceipt;
import dev.deskhand.codex.graph.WorkerLauncher;
import dev.deskhand.codex.plan.GraphRefusal;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.schema.SchemaMismatch;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** All that a worker can ask of Deskhand: to take its outcome, and to read its role's documents. */
final class WorkerTools {
    private static final String SUBMIT = "graph_submit_outcome";

    /** The thread proves who submits, so the ids and the credential are only checked where they are given. */
    private record Submit(
            @Inline OutcomeArguments outcome,
            @Arg(min = 0) @Nullable String graphId,
            @Arg(min = 0) @Nullable String nodeId,
            @Arg(min = 0) @Nullable String credential) {}

    private record WorkerTool<A extends Record>(String description, Class<A> arguments, Function<A, JsonNode> handler) {
        JsonNode run(JsonNode given) {
            return handler.apply(RecordSchema.of(arguments).read(given));
        }
    }

    private final WorkerLauncher.Assignment assignment;
    private final WorkerLauncher.Report report;
    private final RoleLibrary library;
    private final Map<String, WorkerTool<?>> offers = new LinkedHashMap<>();

    WorkerTools(WorkerPrompt prompt, WorkerLauncher.Report report) {
        assignment = prompt.assignment();
        this.report = report;
        Role role = prompt.role();
        library = new RoleLibrary(role, prompt.roles());
        offers.put(SUBMIT, new WorkerTool<>("Settle your node with one of its outcomes.", Submit.class, this::submit));
        offer("load_role_skill", "Read a skill in full.", RoleLibrary.Named.class, library::skill);
        offer("load_reference", "Read a reference in full.", RoleLibrary.Named.class, library::reference);
        offer(
                "reference_search",
                "Find lines in the references.",
                RoleLibrary.TextQuery.class,
                library::searchReferences);
        offer(
                "asset_search",
                "Find skills, functions and references by words in their name or description.",
                RoleLibrary.AssetQuery.class,
                library::searchAssets);
        offer(
                "asset_inspect",
                "Read a skill, function or reference in full.",
                RoleLibrary.Typed.class,
                library::inspect);
        offer("asset_validate", "List what is wrong in the role's files.", RoleLibrary.Scope.class, library::validate);
        offers.keySet().removeIf(name -> !name.equals(SUBMIT) && !(role.policy().allows(name) && library.serves(name)));
    }

    static JsonNode answer(boolean success, String text) {
        ObjectNode answer = Json.object().put("success", success);
        answer.putArray("contentItems").addObject().put("type", "inputText").put("text", Texts.wellFormed(text));
        return answer;
    }

    RoleLibrary library() {
        return library;
    }

    /** The thread's {@code dynamicTools}. */
    ArrayNode declarations() {
        ArrayNode tools = Json.array();
        offers.forEach((name, offer) -> tools.addObject()
                .put("type", "function")
                .put("name", name)
                .put("description", offer.description())
                .set("inputSchema", RecordSchema.of(offer.arguments()).schema()));
        return tools;
    }

    JsonNode call(String tool, JsonNode arguments) {
        WorkerTool<?> offer = offers.get(tool);
        try {
            if (offer == null) {
                throw new Failure(
                        Code.UNKNOWN_TOOL,
                        GraphRefusal.noneOf(tool, "a tool of yours", offers.keySet()),
                        "use one of those");
            }
            return offer.run(tool.equals(SUBMIT) ? OutcomeArguments.boxed(arguments) : arguments);
        } catch (SchemaMismatch mismatch) {
            return answer(false, Result.of(mismatch.toFailure()).text());
        } catch (Failure failure) {
            return answer(false, Result.of(failure).text());
        }
    }

    private <A extends Record> void offer(
            String name, String description, Class<A> arguments, Function<A, String> read) {
        offers.put(name, new WorkerTool<>(description, arguments, given -> answer(true, read.apply(given))));
    }

    private JsonNode submit(Submit given) {
        requireOwn("graph_id", given.graphId(), assignment.graph());
        requireOwn("node_id", given.nodeId(), assignment.node().id());
        requireOwn("credential", given.credential(), assignment.credential());
        SubmissionReceipt receipt = report.submit(given.outcome().submission());
        return answer(receipt.accepted(), Json.write(receipt.json()));
    }

    private static void requireOwn(String name, @Nullable String given, String own) {
        if (given != null && !given.equals(own)) {
            throw new GraphRefusal("attempt-mismatch", "it is not that of your own attempt", name)
                    .failure("leave it out");
        }
    }
}
