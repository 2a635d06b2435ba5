package dev.deskhand.server.mcp;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.rpc.RpcError;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.JsonNode;

/** A message for the client. It writes itself, so that an image is never copied into a JSON tree. */
public interface Outgoing {
    void writeTo(JsonGenerator json);

    static Outgoing of(JsonNode tree) {
        return json -> json.writeTree(tree);
    }

    static Outgoing error(@Nullable JsonNode id, RpcError error) {
        return of(Json.object().put("jsonrpc", "2.0").set("id", id).set("error", error.toJson()));
    }

    static Outgoing reply(JsonNode id, Outgoing result) {
        return json -> {
            json.writeStartObject()
                    .writeStringProperty("jsonrpc", "2.0")
                    .writeName("id")
                    .writeTree(id);
            result.writeTo(json.writeName("result"));
            json.writeEndObject();
        };
    }

    /** Writes the message on one line, without the line's ending, and leaves the stream open. */
    default void writeTo(OutputStream out) {
        try (JsonGenerator json = Json.MAPPER
                .writer()
                .without(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .without(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
                .createGenerator(out)) {
            writeTo(json);
        }
    }
}
