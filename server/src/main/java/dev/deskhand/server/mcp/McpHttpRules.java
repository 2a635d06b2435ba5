package dev.deskhand.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.rpc.RpcError;
import dev.deskhand.server.http.RouteExchange;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** What the streamable-HTTP transport demands of a request's headers, and which status an error takes. */
final class McpHttpRules {
    private static final int HEADER_MISMATCH = -32020;
    private static final String VERSION_HEADER = "MCP-Protocol-Version";
    private static final Pattern ENCODED = Pattern.compile("=\\?base64\\?(.*)\\?=");

    private McpHttpRules() {}

    /** The generation that the request speaks. Throws an {@link RpcError} if its headers and body disagree. */
    static McpRevision check(RouteExchange exchange, JsonNode message) {
        Optional<String> header = exchange.header(VERSION_HEADER);
        JsonNode meta = message.path("params").path("_meta");
        JsonNode version = meta.path(McpRevision.VERSION_KEY);
        if (!version.isMissingNode()) {
            requireHeader(exchange, VERSION_HEADER, version);
        }
        McpRevision revision = header.map(McpRevision::named).orElse(McpRevision.HANDSHAKE);
        if (revision == McpRevision.STATELESS && !message.isObject()) {
            throw new RpcError(
                    RpcError.INVALID_REQUEST, "Invalid request: this protocol version takes one message at a time");
        }
        if (revision == McpRevision.STATELESS && message.has("id")) {
            if (version.isMissingNode()
                    || !meta.path("io.modelcontextprotocol/clientCapabilities").isObject()) {
                throw new RpcError(
                        RpcError.INVALID_PARAMS,
                        "Invalid params: _meta needs the protocol version and the client's capabilities");
            }
            checkMethod(exchange, message);
        }
        return revision;
    }

    /** Only the stateless generation mirrors its errors in the status. */
    static int statusOf(McpMessage reply, McpRevision revision) {
        if (!(reply instanceof McpMessage.Fault(var _, RpcError error))) {
            return 200;
        }
        return revision == McpRevision.HANDSHAKE && error.code() != RpcError.INVALID_REQUEST ? 200 : statusOf(error);
    }

    static int statusOf(RpcError error) {
        return switch (error.code()) {
            case RpcError.METHOD_NOT_FOUND -> 404;
            case RpcError.INTERNAL_ERROR -> 500;
            default -> 400;
        };
    }

    private static void checkMethod(RouteExchange exchange, JsonNode message) {
        requireHeader(exchange, "Mcp-Method", message.path("method"));
        String method = message.path("method").asString("");
        if (method.equals("tools/call")) {
            requireHeader(exchange, "Mcp-Name", message.path("params").path("name"));
        } else if (method.equals("initialize") || method.equals("ping")) {
            throw new RpcError(RpcError.METHOD_NOT_FOUND, "Method not found: this protocol version has no " + method);
        }
    }

    private static void requireHeader(RouteExchange exchange, String name, JsonNode value) {
        if (!value.isString()
                || !exchange.header(name).map(McpHttpRules::decode).equals(Optional.of(value.stringValue()))) {
            throw new RpcError(HEADER_MISMATCH, "Header mismatch: " + name + " is missing, or differs from the body");
        }
    }

    private static String decode(String value) {
        Matcher encoded = ENCODED.matcher(value);
        try {
            return encoded.matches() ? new String(Base64.getDecoder().decode(encoded.group(1)), UTF_8) : value;
        } catch (IllegalArgumentException _) {
            return value;
        }
    }
}
