package dev.deskhand.core.rpc;

import dev.deskhand.core.json.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A JSON-RPC error reply: a fault in the protocol, as opposed to a tool that failed. */
public final class RpcError extends RuntimeException {
    public static final int PARSE_ERROR = -32700;
    public static final int INVALID_REQUEST = -32600;
    public static final int METHOD_NOT_FOUND = -32601;
    public static final int INVALID_PARAMS = -32602;
    public static final int INTERNAL_ERROR = -32603;

    private final int code;
    private final @Nullable JsonNode data;

    public RpcError(int code, String message) {
        this(code, message, null);
    }

    public RpcError(int code, String message, @Nullable JsonNode data) {
        super(message, null, false, false);
        this.code = code;
        this.data = data;
    }

    public int code() {
        return code;
    }

    /** The {@code error} member of a reply. */
    public ObjectNode toJson() {
        ObjectNode error = Json.object().put("code", code).put("message", getMessage());
        return data == null ? error : error.set("data", data);
    }
}
