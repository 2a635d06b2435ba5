package dev.deskhand.core.config;

import java.util.function.BinaryOperator;

/**
 * A top-level block of configuration. Every field of its record has a default or is nullable.
 *
 * @param narrow given the user's settings, and the same with an untrusted project's laid over them, returns the user's
 *     plus only those changes that allow less
 */
public record ConfigSection<S extends Record>(String key, Class<S> type, BinaryOperator<S> narrow) {
    /** A section in which an untrusted project changes nothing. */
    public static <S extends Record> ConfigSection<S> trustedOnly(String key, Class<S> type) {
        return new ConfigSection<>(key, type, (user, _) -> user);
    }
}
