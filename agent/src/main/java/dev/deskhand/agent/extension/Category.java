package dev.deskhand.agent.extension;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A kind of failure that has a recovery chain of its own. */
public enum Category {
    SESSION_ERROR,
    CONTEXT_WINDOW,
    EDIT_ERROR,
    JSON_ERROR,
    EMPTY_RESPONSE,
    TOOL_PAIR,
    GUARD_VIOLATION;

    public static Optional<Category> named(String name) {
        return Stream.of(values()).filter(one -> one.key().equals(name)).findFirst();
    }

    /** Its name in configuration. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
