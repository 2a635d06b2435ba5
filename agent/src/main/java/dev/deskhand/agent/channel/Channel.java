package dev.deskhand.agent.channel;

import dev.deskhand.core.caller.Caller;
import tools.jackson.databind.JsonNode;

/** A kind of notification channel. */
public interface Channel {
    /**
     * Delivers a notification, or throws. It has a thread of its own, and must end within a limit of its own.
     *
     * @param config the entry in {@code channels}, with its placeholders filled
     * @param message {@code title}, {@code body}, {@code sessionId}, {@code eventType} and {@code timestamp}; where
     *     known, {@code agent}, {@code roleName}, {@code lastUserMessage} and {@code lastAssistantMessage}
     */
    void send(JsonNode config, JsonNode message, Caller caller);
}
