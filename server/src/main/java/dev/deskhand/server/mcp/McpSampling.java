package dev.deskhand.server.mcp;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.ModelSampler;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Questions to the models of clients that offered sampling in their handshake. A scope names one client. */
final class McpSampling {
    private static final int REMEMBERED_CLIENTS = 4096;

    private final LinkedHashSet<String> offering = new LinkedHashSet<>();
    private final Map<String, CompletableFuture<JsonNode>> open = new ConcurrentHashMap<>();
    private final AtomicLong numbers = new AtomicLong();

    synchronized void introduced(String scope, JsonNode capabilities) {
        offering.remove(scope);
        if (capabilities.path("sampling").isObject()) {
            offering.add(scope);
        }
        if (offering.size() > REMEMBERED_CLIENTS) {
            offering.removeFirst();
        }
    }

    synchronized Optional<ModelSampler> of(String scope, Consumer<OutgoingMcpMessage> send) {
        return offering.contains(scope)
                ? Optional.of((system, prompt, tokens, deadline) ->
                        textOf(ask(scope, params(system, prompt, tokens), send, deadline)))
                : Optional.empty();
    }

    /** Takes a client's reply. One that nobody waits for any more is dropped. */
    void answered(String scope, JsonNode reply) {
        Optional.ofNullable(open.get(scope + reply.path("id"))).ifPresent(question -> question.complete(reply));
    }

    private JsonNode ask(String scope, JsonNode params, Consumer<OutgoingMcpMessage> send, Deadline deadline) {
        ObjectNode request = message("sampling/createMessage", params).put("id", "sample-" + numbers.incrementAndGet());
        String key = scope + request.path("id");
        var reply = new CompletableFuture<JsonNode>();
        open.put(key, reply);
        try {
            send.accept(OutgoingMcpMessage.of(request));
            return deadline.await(reply, "waiting for the client's model");
        } finally {
            open.remove(key);
            if (!reply.isDone()) {
                send.accept(OutgoingMcpMessage.of(
                        message("notifications/cancelled", Json.object().set("requestId", request.path("id")))));
            }
        }
    }

    private static ObjectNode message(String method, JsonNode params) {
        return Json.object().put("jsonrpc", "2.0").put("method", method).set("params", params);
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
        JsonNode content = reply.path("result").path("content");
        return (content.isArray() ? content : Json.array().add(content))
                .valueStream()
                .map(block -> block.path("text").asString(""))
                .collect(Collectors.joining());
    }
}
