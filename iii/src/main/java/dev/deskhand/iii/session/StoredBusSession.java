package dev.deskhand.iii.session;

import dev.deskhand.core.json.Json;
import dev.deskhand.ui.geometry.Size;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A session's record in {@code state}. Its fields are the original worker's, so each can take over from the other. */
record StoredBusSession(String id, String endpoint, String os, Size screen, long createdMs) {

    /** Empty for a value that is no record of a session. */
    static Optional<StoredBusSession> read(JsonNode value) {
        String id = value.path("session_id").asString("");
        if (!id.matches("c\\d{1,18}") || !value.path("endpoint").isString()) {
            return Optional.empty();
        }
        return Optional.of(new StoredBusSession(
                id,
                value.path("endpoint").asString(),
                value.path("os").asString("linux"),
                new Size(value.path("width").asInt(1280), value.path("height").asInt(800)),
                value.path("created_ms").asLong(System.currentTimeMillis())));
    }

    static JsonNode toJson(BusSession live) {
        Map<String, Object> facts = live.facts();
        return Json.object()
                .put("session_id", live.id())
                .put("endpoint", String.valueOf(facts.get("endpoint")))
                .put("os", String.valueOf(facts.get("os")))
                .put("width", live.screen().width())
                .put("height", live.screen().height())
                .put("created_ms", live.createdMs());
    }
}
