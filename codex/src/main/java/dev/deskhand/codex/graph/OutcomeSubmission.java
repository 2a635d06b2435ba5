package dev.deskhand.codex.graph;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Digests;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;

/** What a worker says that its node came to. {@code data} is a null node where it gave none. */
public record OutcomeSubmission(
        @JsonProperty("outcome") String outcome,
        @JsonProperty("data") JsonNode data,
        @JsonProperty("evidence") List<String> evidence) {
    /** The same for an identical resubmission. Approval requests store it. */
    String id() {
        return Digests.fileName(Json.MAPPER
                .writer()
                .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
                .writeValueAsString(this));
    }
}
