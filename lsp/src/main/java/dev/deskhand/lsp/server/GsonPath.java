package dev.deskhand.lsp.server;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads into the plain JSON that a server sent, where any part may be missing. */
final class GsonPath {
    private GsonPath() {}

    /** The value under the keys, or JSON's null. */
    static JsonElement at(@Nullable JsonElement root, String... keys) {
        JsonElement reached = root;
        for (String key : keys) {
            reached = reached instanceof JsonObject object ? object.get(key) : null;
        }
        return reached == null ? JsonNull.INSTANCE : reached;
    }

    static String text(JsonElement root, String... keys) {
        return at(root, keys) instanceof JsonPrimitive value ? value.getAsString() : "";
    }

    static List<JsonElement> list(JsonElement root, String... keys) {
        return at(root, keys) instanceof JsonArray array ? array.asList() : List.of();
    }

    /** Whether a capability is there: {@code true}, or an object of options. */
    static boolean isSet(JsonElement root, String... keys) {
        return at(root, keys).isJsonObject() || text(root, keys).equals("true");
    }

    /** Lays one object over another, key by key at every depth. */
    static JsonObject overlay(JsonObject base, JsonObject over) {
        over.asMap()
                .forEach((key, value) -> base.add(
                        key,
                        base.get(key) instanceof JsonObject inner && value instanceof JsonObject change
                                ? overlay(inner, change)
                                : value));
        return base;
    }

    static JsonObject object(String json) {
        return JsonParser.parseString(json).getAsJsonObject();
    }
}
