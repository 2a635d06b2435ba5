package dev.deskhand.server.hosts;

import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostPayload;
import dev.deskhand.agent.host.HostReply;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What Codex or Claude Code gives a command hook, and the form in which it takes the answer.
 *
 * @param kind the host's name for the event
 * @param session the child agent's id, if the event is one's
 * @param event empty if there is nothing to do
 */
record CommandHookInput(
        String kind, String session, @Nullable String parent, String directory, Optional<HostEvent> event) {
    /** The hooks run around these inside the call itself. */
    private static final String OWN_TOOLS = "mcp__deskhand__";

    static CommandHookInput decode(JsonNode input) {
        String kind = input.path("hook_event_name").asString("");
        String id = input.path("session_id").asString("");
        if (kind.isEmpty() || id.isEmpty()) {
            throw Failure.invalid("it has no hook_event_name or no session_id", "let the host run this command");
        }
        String child = input.path("agent_id").asString("");
        String own = child.isEmpty() ? id : child;
        return new CommandHookInput(
                kind, own, own.equals(id) ? null : id, input.path("cwd").asString(""), event(kind, input));
    }

    boolean takesPrompt() {
        return kind.equals("Stop");
    }

    /** Empty if the host is to go on as it would have. */
    ObjectNode encode(String host, HostReply reply, @Nullable String prompt) {
        if (prompt != null) {
            return Json.object().put("decision", "block").put("reason", prompt);
        }
        ObjectNode specific = Json.object();
        if (reply.denial() != null) {
            specific.put("permissionDecision", "deny").put("permissionDecisionReason", reply.denial());
        } else if (reply.arguments() != null) {
            specific.set("updatedInput", reply.arguments());
            // Codex takes new input only with this word. In Claude Code it would also skip the user's consent.
            if (host.equals("codex")) {
                specific.put("permissionDecision", "allow");
            }
        }
        if (reply.context() != null) {
            specific.put("additionalContext", reply.context());
        }
        return specific.isEmpty()
                ? specific
                : Json.object().set("hookSpecificOutput", specific.put("hookEventName", kind));
    }

    private static Optional<HostEvent> event(String kind, JsonNode input) {
        String called = input.path("tool_name").asString("");
        if (kind.contains("ToolUse") && called.startsWith(OWN_TOOLS)) {
            return Optional.empty();
        }
        // Roles name the hosts' tools in lower case.
        String tool = called.startsWith("mcp__") ? called : called.toLowerCase(Locale.ROOT);
        JsonNode arguments = input.hasNonNull("tool_input") ? input.path("tool_input") : Json.object();
        var error = new HostPayload(input.path("error"));
        return Optional.of(
                switch (kind) {
                    case "SessionStart", "SubagentStart" -> new HostEvent.Started();
                    case "UserPromptSubmit" ->
                        new HostEvent.UserMessage(input.path("prompt").asString(""));
                    case "PreToolUse" -> new HostEvent.BeforeTool(tool, arguments);
                    case "PostToolUse" ->
                        new HostEvent.AfterTool(tool, arguments, new HostPayload(input.path("tool_response")), false);
                    case "PostToolUseFailure" ->
                        input.path("is_interrupt").asBoolean(false)
                                ? new HostEvent.Aborted()
                                : new HostEvent.AfterTool(tool, arguments, error, true);
                    case "PermissionRequest" -> new HostEvent.PermissionAsked(tool);
                    case "Stop", "SubagentStop" ->
                        new HostEvent.Idle(input.path("last_assistant_message").asString(""));
                    case "StopFailure" -> new HostEvent.Failed(error, Set.of());
                    case "Interrupt" -> new HostEvent.Aborted();
                    case "SessionEnd" -> new HostEvent.Ended(false);
                    default -> new HostEvent.Other(kind, input);
                });
    }
}
