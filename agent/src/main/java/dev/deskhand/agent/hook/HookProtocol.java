package dev.deskhand.agent.hook;

import dev.deskhand.agent.host.ChildAgent;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The JSON that hook modules see, and that {@code context.js} sends back. Events have OpenCode's names and shapes. */
public final class HookProtocol {
    private HookProtocol() {}

    /** What {@code onEvent} is told of an event; nothing for those that have an export of their own. */
    public static List<HostEvent.Other> eventsFor(HostEvent event, String session) {
        ObjectNode about = Json.object().put("sessionID", session);
        ObjectNode info = Json.object().set("info", Json.object().put("id", session));
        return switch (event) {
            case HostEvent.Started _ -> one("session.created", info);
            case HostEvent.AssistantMessage _ ->
                one("message.updated", Json.object().set("info", about));
            case HostEvent.Idle _ -> {
                ObjectNode status = about.deepCopy().set("status", Json.object().put("type", "idle"));
                yield List.of(
                        new HostEvent.Other("session.status", status), new HostEvent.Other("session.idle", about));
            }
            case HostEvent.Failed failed ->
                one("session.error", about.set("error", failed.error().json()));
            case HostEvent.Aborted _ ->
                one("session.error", about.set("error", Json.object().put("name", "MessageAbortedError")));
            case HostEvent.PermissionAsked(String what) -> one("permission.asked", about.put("permission", what));
            case HostEvent.Ended(boolean deleted) -> deleted ? one("session.deleted", info) : List.of();
            case HostEvent.Other other -> List.of(other);
            case HostEvent.UserMessage _, HostEvent.BeforeTool _, HostEvent.AfterTool _, HostEvent.SystemPrompt _ ->
                List.of();
        };
    }

    static ObjectNode call(HookInvocation invocation) {
        ObjectNode input = input(invocation.event);
        invocation.flags.forEach(input::put);
        HookInvocation.SessionView state = invocation.view.get();
        ObjectNode call = Json.object()
                .put("handler", HookPoint.of(invocation.event).export)
                .set("input", input)
                .put("sessionID", invocation.session.id())
                .put("agent", invocation.session.caller().role())
                .set("functions", state.functions())
                .removeNulls();
        long running = state.children().stream().filter(ChildAgent::running).count();
        ArrayNode tasks =
                call.putObject("dispatch").put("activeTaskCount", running).putArray("tasks");
        for (ChildAgent child : state.children()) {
            tasks.addObject()
                    .put("id", child.id())
                    .put("status", nameOf(child.status()))
                    .put("subagent", child.role());
        }
        return call;
    }

    static ObjectNode input(HostEvent event) {
        ObjectNode input = Json.object();
        return switch (event) {
            case HostEvent.UserMessage(String text) -> input.put("text", text);
            case HostEvent.BeforeTool call -> input.put("tool", call.tool()).set("args", call.arguments());
            case HostEvent.AfterTool call ->
                input.put("tool", call.tool())
                        .set("args", call.arguments())
                        .set("output", call.output().json());
            case HostEvent.SystemPrompt(List<String> parts) -> input.set("system", Json.tree(parts));
            case HostEvent.Other other -> input.put("type", other.type()).set("properties", other.properties());
            default -> throw new IllegalArgumentException("hooks see it only through eventsFor");
        };
    }

    /** Carries out what a hook's module did with the event. Throws if it forbids the call that was about to run. */
    static void apply(JsonNode done, String hook, HookInvocation invocation) {
        JsonNode input = done.path("input");
        Json.strings(done.path("injected")).forEach(invocation.inject);
        for (JsonNode notice : done.path("notices")) {
            invocation.raise.accept(
                    notice.path("event").asString(), notice.path("text").asString());
        }
        Stream.of("__skip", "__retry")
                .filter(input::has)
                .forEach(flag -> invocation.flags.put(flag, input.path(flag).asBoolean(false)));
        switch (invocation.event) {
            case HostEvent.BeforeTool call
            when done.has("denial") -> {
                String reason = Texts.cut(done.path("denial").asString(), 1000);
                throw new Failure(
                        Code.POLICY_DENIED,
                        "the hook " + hook + " forbids this call of " + call.tool() + " (" + reason + ")",
                        "do it another way, or ask the user");
            }
            case HostEvent.BeforeTool call
            when input.path("args").isObject() ->
                invocation.event = new HostEvent.BeforeTool(call.tool(), input.path("args"));
            case HostEvent.SystemPrompt _
            when input.path("system").isArray() ->
                invocation.event = new HostEvent.SystemPrompt(Json.strings(input.path("system")));
            default -> {}
        }
    }

    private static String nameOf(ChildAgent.Status status) {
        return switch (status) {
            case RUNNING -> "running";
            case COMPLETED -> "completed";
            case CANCELLED -> "cancelled";
            case FAILED -> "error";
        };
    }

    private static List<HostEvent.Other> one(String type, JsonNode properties) {
        return List.of(new HostEvent.Other(type, properties));
    }
}
