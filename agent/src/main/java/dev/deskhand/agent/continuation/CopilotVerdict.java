package dev.deskhand.agent.continuation;

import dev.deskhand.core.json.Json;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/** What a judge decided. */
record CopilotVerdict(boolean advance, String replyText) {
    private static final int MOST_TRIES = 200;

    /** The first JSON object in the text, which may have prose and fences around it, if it has both members. */
    static Optional<CopilotVerdict> in(String text) {
        int start = text.indexOf('{');
        for (int tries = 0; start >= 0 && tries < MOST_TRIES; tries++, start = text.indexOf('{', start + 1)) {
            try {
                JsonNode found = Json.MAPPER
                        .reader()
                        .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                        .readTree(text.substring(start));
                JsonNode advance = found.path("advance");
                JsonNode reply = found.path("replyText");
                return advance.isBoolean() && reply.isString()
                        ? Optional.of(new CopilotVerdict(advance.booleanValue(), reply.stringValue()))
                        : Optional.empty();
            } catch (JacksonException _) {
                // A brace in the prose.
            }
        }
        return Optional.empty();
    }
}
