package dev.deskhand.codex.worker;

import dev.deskhand.codex.graph.OutcomeSubmission;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.Arg;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** The arguments of {@code graph_submit_outcome} that say what a node came to. */
public record OutcomeArguments(
        @Arg(max = 128) String outcomeId,
        @Arg("The result, for later nodes") @Nullable ObjectNode data,

        @Arg(value = "Files that back it", orElse = "[]", max = 100)
        List<String> evidenceRefs) {

    private static final int MAX_CHARS = 256 << 10;

    /** Hosts need a type for every argument, so data is declared an object. This lets any JSON through as one. */
    public static JsonNode boxed(JsonNode arguments) {
        if (!(arguments instanceof ObjectNode given) || !given.hasNonNull("data")) {
            return arguments;
        }
        return Json.object().setAll(given).set("data", Json.object().set("value", given.path("data")));
    }

    /** For arguments that were {@link #boxed}. */
    public OutcomeSubmission submission() {
        var submission = new OutcomeSubmission(
                outcomeId, data == null ? NullNode.getInstance() : data.path("value"), evidenceRefs);
        if (Json.write(submission).length() > MAX_CHARS || depth(submission.data()) > Json.MAX_DEPTH / 2) {
            throw new Failure(
                    Code.TOO_LARGE,
                    "an outcome holds at most 256 KiB, nested " + Json.MAX_DEPTH / 2 + " deep",
                    "write the rest to a file and name it in evidence_refs");
        }
        return submission;
    }

    private static int depth(JsonNode value) {
        return 1 + value.valueStream().mapToInt(OutcomeArguments::depth).max().orElse(0);
    }
}
