package dev.deskhand.server.rest;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.ClassResources;
import dev.deskhand.core.tool.Tool;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The OpenAPI document: a fixed frame, and a path for each tool. */
final class OpenApiDocument {
    private OpenApiDocument() {}

    static JsonNode of(List<Tool<?>> tools, String version) {
        JsonNode document = Json.parse(ClassResources.text(OpenApiDocument.class, "openapi.json"));
        document.withObjectProperty("info").put("version", version);
        for (Tool<?> tool : tools) {
            ObjectNode operation = document.withObjectProperty("paths")
                    .putObject("/v1/tools/" + tool.name())
                    .putObject("post")
                    .put("operationId", tool.name())
                    .put("description", tool.description());
            operation.putArray("parameters").addObject().put("$ref", "#/components/parameters/Caller");
            operation
                    .putObject("requestBody")
                    .putObject("content")
                    .putObject("application/json")
                    .set("schema", tool.schema().schema());
            ObjectNode responses = operation.putObject("responses");
            responses.putObject("200").put("$ref", "#/components/responses/Success");
            responses.putObject("default").put("$ref", "#/components/responses/Failure");
        }
        return document;
    }
}
