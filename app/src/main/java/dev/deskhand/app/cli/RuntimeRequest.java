package dev.deskhand.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.app.runtime.Installation;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.rpc.RpcError;
import dev.deskhand.server.mcp.McpMessage;
import dev.deskhand.server.relay.RelayClient;
import dev.deskhand.server.relay.RuntimeConnector;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One MCP request to the shared runtime, as the caller that all commands in this workspace are. */
record RuntimeRequest(
        Terminal terminal, boolean sandbox, @Nullable String role) {

    /** The request's result. */
    JsonNode send(String method, JsonNode params) {
        // With --sandbox it is another caller, which so never inherits a session on the real desktop.
        Caller caller = terminal.caller((sandbox ? "call-sandbox:" : "call:") + terminal.directory())
                .actingAs(role)
                .sandboxOnly(sandbox)
                .over(Caller.Attachment.DETACHED);
        ObjectNode request = McpMessage.method(method, params).put("id", 1);
        var heard = new ByteArrayOutputStream();
        var relay = new RelayClient(Installation.connector(terminal.environment()), caller, heard);
        relay.notices().forEach(terminal::warn);
        relay.start(new ByteArrayInputStream(Json.write(request).getBytes(UTF_8)))
                .join();
        JsonNode reply = Json.MAPPER.readTree(heard.toByteArray());
        if (!reply.has("result")) {
            String said = reply.path("error").path("message").asString("no reply");
            throw reply.path("error").path("code").asInt(0) == RpcError.PARSE_ERROR
                    ? Failure.invalid("the request cannot be read (" + said + ")", "send less")
                    : RuntimeConnector.unavailable("did not answer (" + said + ")", "try again");
        }
        return reply.path("result");
    }
}
