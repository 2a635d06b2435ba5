package dev.deskhand.browser.engine;

import tools.jackson.databind.JsonNode;

/**
 * What a user's script gave or threw.
 *
 * @param type JavaScript's {@code typeof}, or {@code null}, {@code array} or {@code error}
 */
public record ScriptResult(boolean threw, String type, String text) {
    /** Reads the answer of {@code outcome.js}. */
    public static ScriptResult of(JsonNode answer) {
        return new ScriptResult(
                answer.path(0).asString("").equals("threw"),
                answer.path(1).asString(""),
                answer.path(2).asString(""));
    }
}
