package dev.deskhand.server.rest;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.tool.Tool;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The OpenAPI document: a fixed frame, and a path for each tool. */
final class OpenApiDocument {
    private OpenApiDocument() {}

    static JsonNode of(List<Tool<?>> tools, String version) {
        JsonNode document = frame();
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

    private static JsonNode frame() {
        try (InputStream in = requireNonNull(OpenApiDocument.class.getResourceAsStream("openapi.json"))) {
            return Json.MAPPER.readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
