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

/** A message for the client. It writes itself, so that an image is never copied into a JSON tree. */
public interface OutgoingMcpMessage {
    void writeTo(JsonGenerator json);

    /** An error in the protocol, which a transport may also have to signal in its own way. */
    record Fault(@Nullable JsonNode id, RpcError error) implements OutgoingMcpMessage {
        @Override
        public void writeTo(JsonGenerator json) {
            json.writeTree(Json.object().put("jsonrpc", "2.0").set("id", id).set("error", error.toJson()));
        }
    }

    static OutgoingMcpMessage of(JsonNode tree) {
        return json -> json.writeTree(tree);
    }

    static OutgoingMcpMessage error(@Nullable JsonNode id, RpcError error) {
        return new Fault(id, error);
    }

    /** The reply to a batch, which is nothing if none of its parts has one. */
    static Optional<OutgoingMcpMessage> batch(List<OutgoingMcpMessage> answers) {
        return answers.isEmpty()
                ? Optional.empty()
                : Optional.of(json -> {
                    json.writeStartArray();
                    answers.forEach(answer -> answer.writeTo(json));
                    json.writeEndArray();
                });
    }

    static OutgoingMcpMessage reply(JsonNode id, OutgoingMcpMessage result) {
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
