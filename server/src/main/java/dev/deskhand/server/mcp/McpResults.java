package dev.deskhand.server.mcp;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.toolbox.ToolCatalogue;
import java.util.Base64;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The results of each method. */
record McpResults(ToolCatalogue catalogue, String version) {

    McpMessage initialize(JsonNode params) {
        String asked = params.path("protocolVersion").asString("");
        String agreed =
                McpRevision.HANDSHAKE_VERSIONS.contains(asked) ? asked : McpRevision.HANDSHAKE_VERSIONS.getFirst();
        return McpMessage.of(introduction().put("protocolVersion", agreed).set("serverInfo", serverInfo()));
    }

    McpMessage discover() {
        return listing(introduction().set("supportedVersions", McpRevision.versions()), McpRevision.STATELESS);
    }

    McpMessage empty(McpRevision revision) {
        return McpMessage.of(
                revision == McpRevision.STATELESS ? Json.object().put("resultType", "complete") : Json.object());
    }

    McpMessage tools(McpRevision revision) {
        ObjectNode result = Json.object();
        ArrayNode tools = result.putArray("tools");
        for (Tool<?> tool : catalogue.tools()) {
            ObjectNode entry = tools.addObject().put("name", tool.name()).put("description", tool.description());
            entry.set("inputSchema", tool.schema().schema());
            ObjectNode hints = entry.putObject("annotations").put("readOnlyHint", tool.effect() == Tool.Effect.READS);
            if (tool.effect() != Tool.Effect.READS) {
                hints.put("destructiveHint", tool.effect() == Tool.Effect.CHANGES);
            }
        }
        return listing(result, revision);
    }

    /** One text block, then the images. Never {@code structuredContent}: some hosts then drop the rest. */
    static McpMessage call(Result result, McpRevision revision) {
        // Made now, so that a value that cannot be written never leaves half a message on the wire.
        String metadata = Texts.wellFormed(Json.write(result.metadata()));
        return json -> {
            json.writeStartObject().writeArrayPropertyStart("content");
            json.writeStartObject()
                    .writeStringProperty("type", "text")
                    .writeStringProperty("text", result.text())
                    .writeEndObject();
            for (Result.Image image : result.images()) {
                byte[] data = Base64.getEncoder().encode(image.data());
                json.writeStartObject()
                        .writeStringProperty("type", "image")
                        .writeStringProperty("mimeType", image.mime());
                json.writeName("data").writeRawUTF8String(data, 0, data.length).writeEndObject();
            }
            json.writeEndArray().writeBooleanProperty("isError", !result.ok());
            if (revision == McpRevision.STATELESS) {
                json.writeStringProperty("resultType", "complete");
            }
            json.writeObjectPropertyStart("_meta")
                    .writeName("deskhand/metadata")
                    .writeRawValue(metadata);
            json.writeEndObject().writeEndObject();
        };
    }

    private ObjectNode serverInfo() {
        return Json.object().put("name", "deskhand").put("version", version);
    }

    private ObjectNode introduction() {
        ObjectNode result = Json.object();
        ObjectNode capabilities = result.putObject("capabilities");
        capabilities.putObject("tools").put("listChanged", false);
        // Codex tells only a server that asks which sandbox a call comes from.
        capabilities.putObject("experimental").putObject("codex/sandbox-state-meta");
        return catalogue.instructions().isEmpty() ? result : result.put("instructions", catalogue.instructions());
    }

    /** What is listed depends on the user's gates, so no client may keep it for another connection. */
    private McpMessage listing(ObjectNode result, McpRevision revision) {
        if (revision == McpRevision.STATELESS) {
            result.put("resultType", "complete").put("ttlMs", 0).put("cacheScope", "private");
            result.putObject("_meta").set("io.modelcontextprotocol/serverInfo", serverInfo());
        }
        return McpMessage.of(result);
    }
}
