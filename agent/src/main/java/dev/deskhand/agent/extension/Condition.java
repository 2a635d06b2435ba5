package dev.deskhand.agent.extension;

import dev.deskhand.core.caller.Caller;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A named test that functions use in {@code continue_until}, gates and transitions. */
public interface Condition {
    /**
     * What a condition may look at.
     *
     * @param state the function's state, as {@code ctx.getFunctionState} gives it
     * @param artifacts captured texts by name
     */
    record Scene(
            Caller caller,
            String session,
            String function,
            JsonNode state,
            Map<String, String> artifacts,
            List<String> requiredEvidence,
            boolean userMessagedThisTurn) {}

    /** The argument is the text in parentheses after the name, or empty. */
    boolean holds(String argument, Scene scene);
}
