package dev.deskhand.server.mcp;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.rpc.RpcError;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A message for the client. It writes itself, so that an image is never copied into a JSON tree. */
public interface McpMessage {
    void writeTo(JsonGenerator json);

    /** An error in the protocol, which a transport may also have to signal in its own way. */
    record Fault(@Nullable JsonNode id, RpcError error) implements McpMessage {
        @Override
        public void writeTo(JsonGenerator json) {
            json.writeTree(Json.object().put("jsonrpc", "2.0").set("id", id).set("error", error.toJson()));
        }
    }

    static McpMessage of(JsonNode tree) {
        return json -> json.writeTree(tree);
    }

    /** A notification, which an id makes a request. */
    static ObjectNode method(String name, JsonNode params) {
        return Json.object().put("jsonrpc", "2.0").put("method", name).set("params", params);
    }

    static McpMessage error(@Nullable JsonNode id, RpcError error) {
        return new Fault(id, error);
    }

    /** The reply to a batch, which is nothing if none of its parts has one. */
    static Optional<McpMessage> batch(List<McpMessage> answers) {
        return answers.isEmpty()
                ? Optional.empty()
                : Optional.of(json -> {
                    json.writeStartArray();
                    answers.forEach(answer -> answer.writeTo(json));
                    json.writeEndArray();
                });
    }

    static McpMessage reply(JsonNode id, McpMessage result) {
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

    default byte[] toBytes() {
        var bytes = new ByteArrayOutputStream();
        writeTo(bytes);
        return bytes.toByteArray();
    }
}
