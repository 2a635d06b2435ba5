package dev.deskhand.server.mcp;

import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.rpc.PendingRequests;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.ModelSampler;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Questions to the models of clients that offered sampling in their handshake. A scope names one client. */
final class McpSampling {
    private static final int REMEMBERED_CLIENTS = 4096;

    /** Each client has a table of its own, so that none can answer for another. */
    private final Map<String, PendingRequests<JsonNode>> offering = BoundedMap.lastUsed(REMEMBERED_CLIENTS);

    synchronized void introduced(String scope, JsonNode capabilities) {
        if (capabilities.path("sampling").isObject()) {
            offering.putIfAbsent(scope, new PendingRequests<>());
        } else {
            offering.remove(scope);
        }
    }

    Optional<ModelSampler> of(String scope, Consumer<McpMessage> send) {
        return requestsOf(scope)
                .map(requests -> (system, prompt, tokens, deadline) ->
                        textOf(ask(requests.open(), params(system, prompt, tokens), send, deadline)));
    }

    /** Takes a client's reply. One that nobody waits for any more is dropped. */
    void answered(String scope, JsonNode reply) {
        requestsOf(scope)
                .ifPresent(requests -> requests.complete(reply.path("id").asLong(0), reply));
    }

    private synchronized Optional<PendingRequests<JsonNode>> requestsOf(String scope) {
        return Optional.ofNullable(offering.get(scope));
    }

    private static JsonNode ask(
            PendingRequests.Pending<JsonNode> request, JsonNode params, Consumer<McpMessage> send, Deadline deadline) {
        send.accept(McpMessage.of(
                McpMessage.method("sampling/createMessage", params).put("id", request.id())));
        try {
            return request.await(deadline, "waiting for the client's model");
        } finally {
            if (request.reply().isCancelled()) {
                send.accept(McpMessage.of(McpMessage.method(
                        "notifications/cancelled", Json.object().put("requestId", request.id()))));
            }
        }
    }

    private static JsonNode params(String system, String prompt, int maxTokens) {
        ObjectNode params = Json.object().put("systemPrompt", system).put("maxTokens", maxTokens);
        params.putArray("messages")
                .addObject()
                .put("role", "user")
                .putObject("content")
                .put("type", "text")
                .put("text", Texts.wellFormed(prompt));
        return params;
    }

    private static String textOf(JsonNode reply) {
        if (reply.hasNonNull("error")) {
            String said = reply.path("error").path("message").asString("");
            throw new Failure(
                    Code.PERMISSION_DENIED,
                    "the client declined to ask its model: " + Texts.quote(Texts.cut(said, 200)),
                    "allow sampling in the client");
        }
        if (reply.at("/result/stopReason").asString("").equals("maxTokens")) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "the client's model did not finish its answer",
                    "allow it more tokens in the client");
        }
        JsonNode content = reply.path("result").path("content");
        return (content.isArray() ? content : Json.array().add(content))
                .valueStream()
                .map(block -> block.path("text").asString(""))
                .collect(Collectors.joining());
    }
}
