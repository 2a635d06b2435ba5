package dev.deskhand.server.hosts;

import dev.deskhand.agent.dispatch.HostEventDispatcher;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RolePrompt;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.server.mcp.OutgoingMcpMessage;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON-RPC of {@code adapters/link.js}. Every request describes its session, so a new runtime needs no history. */
final class AdapterConnection implements HostConnection {
    private static final byte[] NOTHING = {};

    private final AdapterHost host;
    private final Caller relay;
    private final Toolbox toolbox;
    private final ToolConnection own;
    private final HostEventDispatcher dispatcher;
    private final AdapterSessions sessions;

    AdapterConnection(AdapterHost host, Caller caller, Toolbox toolbox, HostEventDispatcher dispatcher) {
        this.host = host;
        this.dispatcher = dispatcher;
        this.toolbox = toolbox;
        relay = caller;
        // Without the role, whose prompt would join the instructions of every session.
        own = toolbox.connect(caller.actingAs(null));
        sessions = new AdapterSessions(host, caller, toolbox, dispatcher);
    }

    @Override
    public CompletableFuture<byte[]> receive(String line) {
        JsonNode id = NullNode.getInstance();
        try {
            JsonNode message = Json.parse(line);
            id = message.has("id") ? message.path("id") : id;
            return take(message, id);
        } catch (RuntimeException e) {
            return CompletableFuture.completedFuture(failure(id, e));
        }
    }

    @Override
    public void close() {
        host.close();
        sessions.leaveAll().forEach(session -> dispatcher.handle(session, new HostEvent.Ended(false)));
        own.close();
    }

    private CompletableFuture<byte[]> take(JsonNode message, JsonNode id) {
        JsonNode params = message.path("params");
        switch (message.path("method").asString("")) {
            case "" -> host.answered(message);
            case "notifications/cancelled" ->
                sessions.allToolsOf(params.path("session").asString(""))
                        .forEach(mcp -> mcp.receive(message, _ -> {}).join());
            case "ping" -> {
                return CompletableFuture.completedFuture(reply(id, Json.object()));
            }
            case "open" -> {
                return later(id, this::introduction);
            }
            case "event" -> {
                HostSession session = sessions.enter(params.path("session"));
                return later(id, () -> event(session, params));
            }
            case "tools/call" -> {
                return call(sessions.enter(params.path("session")), message);
            }
            default -> throw Failure.invalid("the method is unknown", "restart the host");
        }
        return CompletableFuture.completedFuture(NOTHING);
    }

    private CompletableFuture<byte[]> call(HostSession session, JsonNode message) {
        dispatcher.register(session);
        return sessions.toolsOf(session).receive(message, _ -> {}).thenApply(reply -> {
            if (session.id().isEmpty()) {
                sessions.leaveWorkspace(session.caller());
            }
            return reply.map(OutgoingMcpMessage::toBytes).orElse(NOTHING);
        });
    }

    private JsonNode introduction() {
        ObjectNode all = Json.object().put("instructions", own.catalogue().instructions());
        try (ToolConnection acting = toolbox.connect(relay)) {
            all.set("notices", Json.tree(acting.catalogue().notices()));
        }
        ArrayNode tools = all.putArray("tools");
        for (Tool<?> tool : own.catalogue().tools()) {
            tools.addObject()
                    .put("name", tool.name())
                    .put("description", tool.description())
                    .put("reads", tool.effect() == Tool.Effect.READS)
                    .set("schema", tool.shape().schema());
        }
        ArrayNode roles = all.putArray("roles");
        sessions.roles(own.caller())
                .forEach(role -> roles.addObject()
                        .put("id", role.id())
                        .put("description", role.description())
                        .put("mode", role.mode())
                        .put("prompt", RolePrompt.of(role))
                        .put("model", role.model().map(Role.Model::toString).orElse(null))
                        .put("variant", role.variant().orElse(null))
                        .put(
                                "temperature",
                                role.source().at("temperature").text().orElse(null))
                        .put("top_p", role.source().at("top_p").text().orElse(null)));
        return all;
    }

    private JsonNode event(HostSession session, JsonNode params) {
        HostEvent event = decode(params);
        ObjectNode answer = Json.MAPPER.valueToTree(dispatcher.handle(session, event));
        answer.removeIf(JsonNode::isNull);
        if (event instanceof HostEvent.Ended) {
            sessions.leave(session.id());
        }
        strings(params.path("tools")).stream()
                .filter(tool -> dispatcher.refusal(session.caller(), tool).isPresent())
                .forEach(tool -> answer.withArrayProperty("denied").add(tool));
        return answer;
    }

    private static HostEvent decode(JsonNode event) {
        String text = event.path("text").asString("");
        String tool = event.path("tool").asString("");
        JsonNode arguments = event.hasNonNull("args") ? event.path("args") : Json.object();
        String type = event.path("type").asString("");
        return switch (type) {
            case "started" -> new HostEvent.Started();
            case "user" -> new HostEvent.UserMessage(text);
            case "assistant" -> new HostEvent.AssistantMessage(text);
            case "before" -> new HostEvent.BeforeTool(tool, arguments);
            case "after" ->
                new HostEvent.AfterTool(
                        tool,
                        arguments,
                        event.has("output") ? event.path("output") : NullNode.getInstance(),
                        event.path("failed").asBoolean(false));
            case "system" -> new HostEvent.SystemPrompt(strings(event.path("parts")));
            case "idle" -> new HostEvent.Idle(text);
            case "failed" -> new HostEvent.Failed(event.required("error"), Set.copyOf(strings(event.path("tried"))));
            case "aborted" -> new HostEvent.Aborted();
            case "permission" -> new HostEvent.PermissionAsked(text);
            case "ended" -> new HostEvent.Ended(event.path("deleted").asBoolean(false));
            default -> new HostEvent.Other(type, event.has("properties") ? event.path("properties") : Json.object());
        };
    }

    private static List<String> strings(JsonNode list) {
        return list.valueStream().map(item -> item.asString("")).toList();
    }

    private static CompletableFuture<byte[]> later(JsonNode id, Supplier<JsonNode> work) {
        return CompletableFuture.supplyAsync(() -> reply(id, work.get()), Thread::startVirtualThread)
                .exceptionally(problem -> failure(id, problem));
    }

    private static byte[] reply(JsonNode id, JsonNode result) {
        return Json.MAPPER.writeValueAsBytes(Json.object().set("id", id).set("result", result));
    }

    private static byte[] failure(JsonNode id, Throwable problem) {
        LoggerFactory.getLogger(AdapterConnection.class).warn("An adapter's request failed", problem);
        ObjectNode reply = Json.object().set("id", id);
        reply.putObject("error").put("message", "Deskhand could not take a request; see its log");
        return Json.MAPPER.writeValueAsBytes(reply);
    }
}
