package dev.deskhand.server.mcp;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.rpc.RpcError;
import dev.deskhand.core.tool.Result;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Answers, in a server's place, requests that it will never answer. */
public final class McpFailureReplies {
    private McpFailureReplies() {}

    /** The reply to a line, or nothing if none was due. A tool call gets a failed result, which a model will see. */
    public static Optional<byte[]> reply(byte[] line, Failure why) {
        JsonNode message;
        try {
            message = Json.MAPPER.readTree(line);
        } catch (JacksonException _) {
            return Optional.of(McpMessage.error(null, new RpcError(RpcError.PARSE_ERROR, "Parse error"))
                    .toBytes());
        }
        if (!message.isArray()) {
            return replyToOne(message, why).map(McpMessage::toBytes);
        }
        return McpMessage.batch(message.valueStream()
                        .flatMap(part -> replyToOne(part, why).stream())
                        .toList())
                .map(McpMessage::toBytes);
    }

    private static Optional<McpMessage> replyToOne(JsonNode message, Failure why) {
        JsonNode id = McpSession.idOf(message);
        if (id == null || !message.has("method")) {
            return Optional.empty();
        }
        if (!message.path("method").asString("").equals("tools/call")) {
            return Optional.of(McpMessage.error(id, new RpcError(RpcError.INTERNAL_ERROR, why.getMessage())));
        }
        try {
            return Optional.of(
                    McpMessage.reply(id, McpResults.call(Result.of(why), McpRevision.of(message.path("params")))));
        } catch (RpcError error) {
            return Optional.of(McpMessage.error(id, error));
        }
    }
}
