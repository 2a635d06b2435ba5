package dev.deskhand.agent.extension;

import dev.deskhand.core.caller.Caller;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Handles the entries of a function's {@code observe} whose {@code on} is its name. */
public interface Observer {
    /**
     * Returns texts to inject.
     *
     * @param moment {@code sessionID} and {@code eventName}, and where they apply {@code toolName}, {@code toolArgs},
     *     {@code toolOutput} and {@code lastAssistantText}
     * @param entry the entry of {@code observe}
     */
    List<String> handle(JsonNode moment, JsonNode entry, Caller caller);
}
