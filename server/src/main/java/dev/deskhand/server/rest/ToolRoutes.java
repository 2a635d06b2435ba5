package dev.deskhand.server.rest;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.server.callers.HttpCallers;
import dev.deskhand.server.http.HttpRoutes;
import dev.deskhand.server.http.RouteExchange;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Calls tools, and describes those that the caller has. */
public record ToolRoutes(HttpCallers callers, String version) {
    public void mount(HttpRoutes routes) {
        JsonNode health = Json.object().put("ok", true).put("status", "ok").put("version", version);
        routes.post("/v1/tools/*", this::call)
                .get("/v1/tools", exchange -> describe(exchange, ToolRoutes::list))
                .get("/openapi.json", exchange -> describe(exchange, tools -> OpenApiDocument.of(tools, version)))
                .get("/health", exchange -> exchange.sendJson(200, health));
    }

    private void call(RouteExchange exchange) throws IOException {
        try (var lease = callers.lease(exchange)) {
            exchange.send(lease.value().call(exchange.lastSegment(), exchange.json()));
        }
    }

    private void describe(RouteExchange exchange, Function<List<Tool<?>>, JsonNode> form) throws IOException {
        try (var lease = callers.lease(exchange)) {
            exchange.sendJson(200, form.apply(lease.value().catalogue().tools()));
        }
    }

    private static JsonNode list(List<Tool<?>> tools) {
        ObjectNode reply = Json.object();
        ArrayNode entries = reply.putArray("tools");
        tools.forEach(tool -> entries.addObject()
                .put("name", tool.name())
                .put("description", tool.description())
                .set("inputSchema", tool.schema().schema()));
        return reply;
    }
}
