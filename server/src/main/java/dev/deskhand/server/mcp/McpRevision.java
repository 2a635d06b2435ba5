package dev.deskhand.server.mcp;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.rpc.RpcError;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** Which generation of the protocol a request speaks. */
enum McpRevision {
    /** Opens with {@code initialize}. */
    HANDSHAKE,
    /** Names its version in every request. */
    STATELESS;

    static final String VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
    static final String STATELESS_VERSION = "2026-07-28";
    static final List<String> HANDSHAKE_VERSIONS = List.of("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05");

    private static final int UNSUPPORTED_VERSION = -32022;

    static McpRevision of(JsonNode params) {
        JsonNode version = params.path("_meta").path(VERSION_KEY);
        return version.isMissingNode()
                ? HANDSHAKE
                : named(version.isString() ? version.stringValue() : version.toString());
    }

    static McpRevision named(String version) {
        if (HANDSHAKE_VERSIONS.contains(version)) {
            return HANDSHAKE;
        } else if (version.equals(STATELESS_VERSION)) {
            return STATELESS;
        }
        throw new RpcError(
                UNSUPPORTED_VERSION,
                "Unsupported protocol version",
                Json.object().set("supported", versions()).put("requested", version));
    }

    /** Every version that we speak, newest first. */
    static ArrayNode versions() {
        ArrayNode versions = Json.array().add(STATELESS_VERSION);
        HANDSHAKE_VERSIONS.forEach(versions::add);
        return versions;
    }
}
