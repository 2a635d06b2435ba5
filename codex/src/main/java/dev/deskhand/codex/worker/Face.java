package dev.deskhand.codex.worker;

import dev.deskhand.agent.role.Role;
import dev.deskhand.codex.graph.Launcher;
import dev.deskhand.codex.graph.Receipt;
import dev.deskhand.codex.plan.Refusal;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.Inline;
import dev.deskhand.core.schema.Mismatch;
import dev.deskhand.core.schema.Shape;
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
final class Face {
    private static final String SUBMIT = "graph_submit_outcome";

    /** The thread proves who submits, so the ids and the credential are only checked where they are given. */
    private record Submit(
            @Inline Outcome outcome,
            @Arg(min = 0) @Nullable String graphId,
            @Arg(min = 0) @Nullable String nodeId,
            @Arg(min = 0) @Nullable String credential) {}

    private record Offer<A extends Record>(String description, Class<A> arguments, Function<A, JsonNode> handler) {
        JsonNode run(JsonNode given) {
            return handler.apply(Shape.of(arguments).read(given));
        }
    }

    private final Launcher.Assignment assignment;
    private final Launcher.Report report;
    private final Library library;
    private final Map<String, Offer<?>> offers = new LinkedHashMap<>();

    Face(Briefing briefing, Launcher.Report report) {
        assignment = briefing.assignment();
        this.report = report;
        Role role = briefing.role();
        library = new Library(role, briefing.roles());
        offers.put(SUBMIT, new Offer<>("Settle your node with one of its outcomes.", Submit.class, this::submit));
        offer("load_role_skill", "Read a skill in full.", Library.Named.class, library::skill);
        offer("load_reference", "Read a reference in full.", Library.Named.class, library::reference);
        offer("reference_search", "Find lines in the references.", Library.TextQuery.class, library::searchReferences);
        offer(
                "asset_search",
                "Find skills, functions and references by words in their name or description.",
                Library.AssetQuery.class,
                library::searchAssets);
        offer("asset_inspect", "Read a skill, function or reference in full.", Library.Typed.class, library::inspect);
        offer("asset_validate", "List what is wrong in the role's files.", Library.Scope.class, library::validate);
        offers.keySet().removeIf(name -> !name.equals(SUBMIT) && !(role.policy().allows(name) && library.serves(name)));
    }

    static JsonNode answer(boolean success, String text) {
        ObjectNode answer = Json.object().put("success", success);
        answer.putArray("contentItems").addObject().put("type", "inputText").put("text", Texts.wellFormed(text));
        return answer;
    }

    Library library() {
        return library;
    }

    /** The thread's {@code dynamicTools}. */
    ArrayNode declarations() {
        ArrayNode tools = Json.array();
        offers.forEach((name, offer) -> tools.addObject()
                .put("type", "function")
                .put("name", name)
                .put("description", offer.description())
                .set("inputSchema", Shape.of(offer.arguments()).schema()));
        return tools;
    }

    JsonNode call(String tool, JsonNode arguments) {
        Offer<?> offer = offers.get(tool);
        try {
            if (offer == null) {
                throw new Failure(
                        Code.UNKNOWN_TOOL,
                        Refusal.noneOf(tool, "a tool of yours", offers.keySet()),
                        "use one of those");
            }
            return offer.run(tool.equals(SUBMIT) ? Outcome.boxed(arguments) : arguments);
        } catch (Mismatch mismatch) {
            return answer(false, Result.of(mismatch.toFailure()).text());
        } catch (Failure failure) {
            return answer(false, Result.of(failure).text());
        }
    }

    private <A extends Record> void offer(
            String name, String description, Class<A> arguments, Function<A, String> read) {
        offers.put(name, new Offer<>(description, arguments, given -> answer(true, read.apply(given))));
    }

    private JsonNode submit(Submit given) {
        requireOwn("graph_id", given.graphId(), assignment.graph());
        requireOwn("node_id", given.nodeId(), assignment.node().id());
        requireOwn("credential", given.credential(), assignment.credential());
        Receipt receipt = report.submit(given.outcome().submission());
        return answer(receipt.accepted(), Json.write(receipt.json()));
    }

    private static void requireOwn(String name, @Nullable String given, String own) {
        if (given != null && !given.equals(own)) {
            throw new Refusal("attempt-mismatch", "it is not that of your own attempt", name).failure("leave it out");
        }
    }
}
