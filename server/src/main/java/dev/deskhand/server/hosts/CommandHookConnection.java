package dev.deskhand.server.hosts;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.agent.dispatch.HostEventDispatcher;
import dev.deskhand.agent.host.Host;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostReply;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.host.Judge;
import dev.deskhand.agent.role.RoleAgentNames;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** The command hooks of Codex and Claude Code: each line is a hook's input, and its reply is the hook's output. */
final class CommandHookConnection implements HostConnection {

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
        public boolean cutsServerInstructions() {
            return name.equals("claude-code");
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
        return CompletableFuture.supplyAsync(
                        () -> answer(CommandHookInput.decode(Json.parse(line))), Thread::startVirtualThread)
                .exceptionally(problem -> complaint(line, problem))
                .thenApply(Json.MAPPER::writeValueAsBytes);
    }

    /** A host ends a hook that is still at work when its user interrupts, and then no judge need go on. */
    @Override
    public void close() {
        HostSession session = waiting;
        if (session != null) {
            dispatcher.handle(session, new HostEvent.Aborted());
        }
    }

    private ObjectNode answer(CommandHookInput input) {
        if (input.event().isEmpty()) {
            return Json.object();
        }
        var host = new EventHost();
        Caller caller =
                AdapterSessions.callerAt(relay, HostEventDispatcher.callerId(name, input.session()), input.directory());
        HostEvent event = input.event().get();
        Optional<String> own = RoleAgentNames.roleOf(input.agent());
        if (own.isPresent() || (input.parent() != null && relay.role() != null)) {
            var limits = new SubAgentLimits(name, dispatcher.rolesOf(caller), Optional.ofNullable(relay.role()), own);
            caller = caller.actingAs(limits.acting().orElse(null));
            Optional<Failure> refusal =
                    event instanceof HostEvent.BeforeTool call ? limits.refusal(call, caller) : Optional.empty();
            if (refusal.isPresent()) {
                return input.encode(name, HostReply.denying(refusal.get()), null);
            }
        }
        var session = new HostSession(host, input.session(), input.parent(), null, caller);
        host.stopping = input.takesPrompt();
        waiting = host.stopping ? session : null;
        try {
            return input.encode(name, dispatcher.handle(session, event), host.prompt);
        } finally {
            host.stopping = false;
            waiting = null;
        }
    }

    private ObjectNode complaint(String line, Throwable problem) {
        Throwable cause = requireNonNullElse(problem.getCause(), problem);
        String why = switch (cause) {
            case Failure failure -> failure.reason();
            case JacksonException _ -> "it is not JSON";
            default -> {
                LoggerFactory.getLogger(CommandHookConnection.class).warn("A hook of {} failed", name, cause);
                yield "see the runtime's log";
            }
        };
        if (HostConnection.asksForVerdict(line) && (relay.role() != null || line.contains(RoleAgentNames.PREFIX))) {
            var unchecked = new Failure(Code.POLICY_DENIED, "this call cannot be checked: " + why, "tell the user");
            return CommandHookInput.denial(unchecked);
        }
        return Json.object().put("systemMessage", "Deskhand skipped a hook's input: " + why + ".");
    }
}
