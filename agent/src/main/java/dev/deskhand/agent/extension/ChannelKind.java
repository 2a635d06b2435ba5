package dev.deskhand.agent.extension;

import dev.deskhand.core.caller.Caller;
import tools.jackson.databind.JsonNode;

/** A kind of notification channel. */
public interface ChannelKind {
    /**
     * Delivers a notice, or throws.
     *
     * @param config the channel's entry in {@code channels}
     * @param message the notice, with {@code title}, {@code body}, {@code sessionId} and {@code eventType}
     */
    void send(JsonNode config, JsonNode message, Caller caller);
}
