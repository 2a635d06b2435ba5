package dev.deskhand.server.hosts;

import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostPayload;
import dev.deskhand.agent.host.HostReply;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RolePrompt;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.toolbox.ToolCatalogue;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON that {@code adapters/link.js} sends and is answered with. */
final class AdapterProtocol {
    private AdapterProtocol() {}

    static JsonNode encode(HostReply reply, List<String> deniedTools) {
        return Json.object()
                .put("text", reply.text())
                .set("arguments", reply.arguments())
                .put("denial", reply.denial())
                .put("question", reply.question())
                .set("system", Json.MAPPER.valueToTree(reply.system()))
                .set("denied", deniedTools.isEmpty() ? null : Json.tree(deniedTools))
                .removeNulls();
    }

    static JsonNode introduction(String host, ToolCatalogue catalogue, List<String> notices, Stream<Role> roles) {
        ObjectNode all =
                Json.object().put("instructions", catalogue.instructions()).set("notices", Json.tree(notices));
        ArrayNode tools = all.putArray("tools");
        for (Tool<?> tool : catalogue.tools()) {
            tools.addObject()
                    .put("name", tool.name())
                    .put("description", tool.description())
                    .put("reads", tool.effect() == Tool.Effect.READS)
                    .set("schema", tool.schema().schema());
        }
        ArrayNode agents = all.putArray("roles");
        roles.forEach(role -> agents.addObject()
                .put("id", role.id())
                .put("description", role.description())
                .put("mode", role.mode())
                .put("prompt", RolePrompt.of(role, host))
                .put("model", role.model().map(Role.Model::toString).orElse(null))
                .put("variant", role.variant().orElse(null))
                .put("temperature", role.source().at("temperature").text().orElse(null))
                .put("top_p", role.source().at("top_p").text().orElse(null)));
        return all;
    }

    static HostEvent event(JsonNode event) {
        String text = event.path("text").asString("");
        String tool = event.path("tool").asString("");
        JsonNode arguments = event.hasNonNull("args") ? event.path("args") : Json.object();
        boolean failed = event.path("failed").asBoolean(false);
        String type = event.path("type").asString("");
        return switch (type) {
            case "started" -> new HostEvent.Started();
            case "user" -> new HostEvent.UserMessage(text);
            case "assistant" -> new HostEvent.AssistantMessage(text);
            case "before" -> new HostEvent.BeforeTool(tool, arguments);
            case "after" -> new HostEvent.AfterTool(tool, arguments, new HostPayload(event.path("output")), failed);
            case "system" -> new HostEvent.SystemPrompt(Json.strings(event.path("parts")));
            case "idle" -> new HostEvent.Idle(text);
            case "failed" ->
                new HostEvent.Failed(
                        new HostPayload(event.required("error")), Set.copyOf(Json.strings(event.path("tried"))));
            case "aborted" -> new HostEvent.Aborted();
            case "permission" -> new HostEvent.PermissionAsked(text);
            case "ended" -> new HostEvent.Ended(event.path("deleted").asBoolean(false));
            default -> new HostEvent.Other(type, event.has("properties") ? event.path("properties") : Json.object());
        };
    }
}
