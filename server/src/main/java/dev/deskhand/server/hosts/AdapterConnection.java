package dev.deskhand.server.hosts;

import dev.deskhand.agent.dispatch.HostEventDispatcher;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostReply;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.server.mcp.McpMessage;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** Serves the adapter of OpenCode, Pi or DSH, which keeps one relay running for all its sessions. */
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

    private CompletableFuture<byte[]> take(JsonNode line, JsonNode id) {
        JsonNode params = line.path("params");
        return switch (line.path("method").asString("")) {
            case "ping" -> CompletableFuture.completedFuture(reply(id, Json.object()));
            case "open" -> later(id, this::introduction);
            case "event" -> {
                HostEvent event = AdapterProtocol.event(params);
                HostSession session = sessions.enter(params.path("session"));
                yield later(id, () -> handle(session, event, Json.strings(params.path("tools"))));
            }
            // These two are MCP's own messages, with the session added.
            case "tools/call" -> call(sessions.enter(params.path("session")), line);
            case "notifications/cancelled" -> {
                sessions.allToolsOf(params.path("session").asString(""))
                        .forEach(mcp -> mcp.receive(line, _ -> {}).join());
                yield CompletableFuture.completedFuture(NOTHING);
            }
            case "" -> {
                host.answered(line);
                yield CompletableFuture.completedFuture(NOTHING);
            }
            default -> throw Failure.invalid("the method is unknown", "restart the host");
        };
    }

    private CompletableFuture<byte[]> call(HostSession session, JsonNode message) {
        dispatcher.register(session);
        return sessions.toolsOf(session).receive(message, _ -> {}).thenApply(reply -> {
            if (session.id().isEmpty()) {
                sessions.leaveWorkspace(session.caller());
            }
            return reply.map(McpMessage::toBytes).orElse(NOTHING);
        });
    }

    private JsonNode introduction() {
        try (ToolConnection acting = toolbox.connect(relay)) {
            return AdapterProtocol.introduction(
                    host.name(), own.catalogue(), acting.catalogue().notices(), sessions.roles(own.caller()));
        }
    }

    /** {@code tools} are the host's own, to be checked against the role's policy. */
    private JsonNode handle(HostSession session, HostEvent event, List<String> tools) {
        HostReply reply = dispatcher.handle(session, event);
        if (event instanceof HostEvent.Ended) {
            sessions.leave(session.id());
        }
        Predicate<String> denied = tool -> dispatcher.forbids(session.caller(), tool);
        return AdapterProtocol.encode(reply, tools.stream().filter(denied).toList());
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
