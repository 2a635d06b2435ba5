package dev.deskhand.server.hosts;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.agent.dispatch.HostEventDispatcher;
import dev.deskhand.agent.host.Host;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostReply;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.host.Judge;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** The command hooks of Codex and Claude Code: each line is a hook's input, and its reply is the hook's output. */
final class CommandHookConnection implements HostConnection {
    /** The hooks run around these inside the call itself. */
    private static final String OWN_TOOLS = "mcp__deskhand__";

    private final String name;
    private final Caller relay;
    private final HostEventDispatcher dispatcher;
    private volatile @Nullable HostSession waiting;

    /** The host during one event. Only a {@code Stop} can be answered with a prompt. */
    private final class EventHost implements Host {
        private volatile boolean stopping;
        private volatile @Nullable String prompt;

        @Override
        public String name() {
            return name;
        }

        @Override
        public void prompt(String session, String text, Deadline deadline) {
            if (!stopping) {
                Host.super.prompt(session, text, deadline);
            }
            prompt = text;
        }

        @Override
        public Judge judge() {
            return dispatcher.judgeFor(name).orElseGet(Host.super::judge);
        }
    }

    CommandHookConnection(String name, Caller relay, HostEventDispatcher dispatcher) {
        this.name = name;
        this.relay = relay;
        this.dispatcher = dispatcher;
    }

    @Override
    public CompletableFuture<byte[]> receive(String line) {
        return CompletableFuture.supplyAsync(() -> answer(Json.parse(line)), Thread::startVirtualThread)
                .exceptionally(this::complaint)
                .thenApply(output -> output.isEmpty() ? new byte[0] : Json.MAPPER.writeValueAsBytes(output));
    }

    /** A host ends a hook that is still at work when its user interrupts, and then no judge need go on. */
    @Override
    public void close() {
        HostSession session = waiting;
        if (session != null) {
            dispatcher.handle(session, new HostEvent.Aborted());
        }
    }

    private ObjectNode answer(JsonNode input) {
        String kind = input.path("hook_event_name").asString("");
        String id = input.path("session_id").asString("");
        if (kind.isEmpty() || id.isEmpty()) {
            throw Failure.invalid("it has no hook_event_name or no session_id", "let the host run this command");
        }
        Optional<HostEvent> event = decode(kind, input);
        if (event.isEmpty()) {
            return Json.object();
        }
        var host = new EventHost();
        String child = input.path("agent_id").asString("");
        String own = child.isEmpty() ? id : child;
        Caller caller = AdapterSessions.callerAt(
                relay,
                HostEventDispatcher.callerId(name, own),
                input.path("cwd").asString(""));
        var session = new HostSession(host, own, own.equals(id) ? null : id, null, caller);
        host.stopping = kind.equals("Stop");
        waiting = host.stopping ? session : null;
        try {
            return encode(kind, dispatcher.handle(session, event.get()), host.prompt);
        } finally {
            host.stopping = false;
            waiting = null;
        }
    }

    private static Optional<HostEvent> decode(String kind, JsonNode input) {
        String called = input.path("tool_name").asString("");
        if (kind.contains("ToolUse") && called.startsWith(OWN_TOOLS)) {
            return Optional.empty();
        }
        // Roles name the hosts' tools in lower case.
        String tool = called.startsWith("mcp__") ? called : called.toLowerCase(Locale.ROOT);
        JsonNode arguments = input.hasNonNull("tool_input") ? input.path("tool_input") : Json.object();
        return Optional.ofNullable(
                switch (kind) {
                    case "SessionStart", "SubagentStart" -> new HostEvent.Started();
                    case "UserPromptSubmit" ->
                        new HostEvent.UserMessage(input.path("prompt").asString(""));
                    case "PreToolUse" -> new HostEvent.BeforeTool(tool, arguments);
                    case "PostToolUse" -> new HostEvent.AfterTool(tool, arguments, at(input, "tool_response"), false);
                    case "PostToolUseFailure" ->
                        input.path("is_interrupt").asBoolean(false)
                                ? new HostEvent.Aborted()
                                : new HostEvent.AfterTool(tool, arguments, at(input, "error"), true);
                    case "PermissionRequest" -> new HostEvent.PermissionAsked(tool);
                    case "Stop", "SubagentStop" ->
                        new HostEvent.Idle(input.path("last_assistant_message").asString(""));
                    case "StopFailure" -> new HostEvent.Failed(at(input, "error"), Set.of());
                    case "Interrupt" -> new HostEvent.Aborted();
                    case "SessionEnd" -> new HostEvent.Ended(false);
                    default -> new HostEvent.Other(kind, input);
                });
    }

    private ObjectNode encode(String kind, HostReply reply, @Nullable String prompt) {
        if (prompt != null) {
            return Json.object().put("decision", "block").put("reason", prompt);
        }
        ObjectNode specific = Json.object();
        if (reply.denial() != null) {
            specific.put("permissionDecision", "deny").put("permissionDecisionReason", reply.denial());
        } else if (reply.arguments() != null) {
            specific.set("updatedInput", reply.arguments());
            // Codex takes new input only with this word. In Claude Code it would also skip the user's consent.
            if (name.equals("codex")) {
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

    private ObjectNode complaint(Throwable problem) {
        Throwable cause = requireNonNullElse(problem.getCause(), problem);
        String why = switch (cause) {
            case Failure failure -> failure.reason();
            case JacksonException _ -> "it is not JSON";
            default -> {
                LoggerFactory.getLogger(CommandHookConnection.class).warn("A hook of {} failed", name, cause);
                yield "see the runtime's log";
            }
        };
        return Json.object().put("systemMessage", "Deskhand skipped a hook's input: " + why + ".");
    }

    private static JsonNode at(JsonNode input, String key) {
        return input.has(key) ? input.path(key) : NullNode.getInstance();
    }
}
