package dev.deskhand.server.hosts;

import dev.deskhand.agent.continuation.SignalTool;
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
 * @param agent the type of agent that the session runs as, or empty
 * @param event empty if there is nothing to do
 */
record CommandHookInput(
        String kind,
        String session,
        @Nullable String parent,
        String directory,
        String agent,
        Optional<HostEvent> event) {
    /** The hooks run around these inside the call itself. */
    private static final String OWN_TOOLS = "mcp__deskhand__";

    /** Claude Code's calls name no session, so this one of ours is heard of through its hooks. */
    private static final String SIGNAL = OWN_TOOLS + SignalTool.NAME;

    static CommandHookInput decode(JsonNode input) {
        String kind = input.path("hook_event_name").asString("");
        String id = input.path("session_id").asString("");
        if (kind.isEmpty() || id.isEmpty()) {
            throw Failure.invalid("it has no hook_event_name or no session_id", "let the host run this command");
        }
        String child = input.path("agent_id").asString("");
        String own = child.isEmpty() ? id : child;
        return new CommandHookInput(
                kind,
                own,
                own.equals(id) ? null : id,
                input.path("cwd").asString(""),
                input.path("agent_type").asString(""),
                event(kind, input));
    }

    static ObjectNode denial(Failure why) {
        return new CommandHookInput("PreToolUse", "", null, "", "", Optional.empty())
                .encode("", HostReply.denying(why), null);
    }

    boolean takesPrompt() {
        return kind.equals("Stop");
    }

    /** Empty if the host is to go on as it would have. */
    ObjectNode encode(String host, HostReply reply, @Nullable String prompt) {
        boolean claude = host.equals("claude-code");
        ObjectNode specific = Json.object();
        if (prompt != null && !claude) {
            return Json.object().put("decision", "block").put("reason", prompt);
        } else if (prompt != null) {
            // Claude Code shows a block as an error.
            specific.put("additionalContext", prompt);
        } else if (reply.question() != null && claude) {
            specific.put("permissionDecision", "ask").put("permissionDecisionReason", reply.question());
            Optional.ofNullable(reply.arguments()).ifPresent(changed -> specific.set("updatedInput", changed));
        } else if (reply.denial() != null) {
            specific.put("permissionDecision", "deny").put("permissionDecisionReason", reply.denial());
        } else if (reply.arguments() != null) {
            specific.set("updatedInput", reply.arguments());
            // Codex takes new input only with this word. In Claude Code it would also skip the user's consent.
            if (!claude) {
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
        if (kind.contains("ToolUse") && called.startsWith(OWN_TOOLS) && !called.equals(SIGNAL)) {
            return Optional.empty();
        }
        // Roles name the hosts' tools in lower case.
        String tool = called.equals(SIGNAL)
                ? SignalTool.NAME
                : called.startsWith("mcp__") ? called : called.toLowerCase(Locale.ROOT);
        JsonNode arguments = input.hasNonNull("tool_input") ? input.path("tool_input") : Json.object();
        String said = input.path("last_assistant_message").asString("");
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
                    // Work in the background will wake the session again.
                    case "Stop" ->
                        input.path("background_tasks").isEmpty()
                                ? new HostEvent.Idle(said)
                                : new HostEvent.AssistantMessage(said);
                    case "SubagentStop" -> new HostEvent.Idle(said);
                    case "StopFailure" -> new HostEvent.Failed(error, Set.of());
                    case "Interrupt" -> new HostEvent.Aborted();
                    case "SessionEnd" -> new HostEvent.Ended(false);
                    default -> new HostEvent.Other(kind, input);
                });
    }
}
