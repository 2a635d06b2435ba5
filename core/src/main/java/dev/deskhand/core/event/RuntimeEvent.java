package dev.deskhand.core.event;

import java.util.Map;

/**
 * Something that happened.
 *
 * @param type such as {@code session-started}
 * @param caller the id of the caller that it concerns
 * @param payload values that {@link Json} can write; never typed text or a secret
 */
public record RuntimeEvent(String type, String caller, Map<String, Object> payload) {}
