package dev.deskhand.agent.dispatch;

import dev.deskhand.agent.continuation.ActiveFunctions;
import dev.deskhand.agent.continuation.Copilot;
import dev.deskhand.agent.hook.BuiltInHooks;
import dev.deskhand.agent.hook.HookInvocation;
import dev.deskhand.agent.hook.HookProtocol;
import dev.deskhand.agent.host.ChildAgent;
import dev.deskhand.agent.host.EmergencyStop;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.notification.Notification;
import dev.deskhand.agent.notification.Notifier;
import dev.deskhand.agent.recovery.FaultClassifier;
import dev.deskhand.agent.recovery.SessionRecovery;
import dev.deskhand.agent.role.RolePrompt;
import dev.deskhand.agent.script.NodeProcessPool;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** One event's way through the hooks, functions and recovery of its session. */
record HostEventPipeline(
        HostSession session,
        HostSessionState state,
        HookProfile profile,
        Deadline deadline,
        EventPublisher events,
        Notifier notifier) {
    /** The message without its markers. */
    String userWrote(String text) {
        String rest = text;
        if (!Copilot.isAutomatic(text)) {
            state.recovery.reset(this::recoveryContext);
            rest = functionContext()
                    .map(context -> state.functions.userWrote(text, context))
                    .orElse(text);
        }
        var _ = runHooks(new HostEvent.UserMessage(rest), false);
        return rest;
    }

    void modelSaid(String text) {
        state.recovery.answered(this::recoveryContext);
        functionContext().ifPresent(context -> state.functions.modelSaid(text, context));
    }

    /** The arguments as the hooks left them. Throws {@code policy_denied} if one forbids the call. */
    JsonNode beforeTool(HostEvent.BeforeTool call) {
        state.recovery.answered(this::recoveryContext);
        return ((HostEvent.BeforeTool) runHooks(call, false)).arguments();
    }

    void afterTool(HostEvent.AfterTool call, boolean ours) {
        state.transcript.note(call, profile.copilot);
        functionContext().ifPresent(context -> state.functions.toolRan(call, context));
        var _ = runHooks(call, ours);
    }

    /** The host's parts, then the role's and its functions' instructions, as the hooks left them. */
    List<String> systemPrompt(List<String> parts) {
        nextTurn();
        var system = new ArrayList<>(parts);
        functionContext().ifPresent(context -> {
            String prompt = RolePrompt.of(context.role(), session.host().name());
            // The other hosts have it from the MCP server, and OpenCode has it when the role is its agent.
            if (session.host().offersSystemPrompt() && parts.stream().noneMatch(part -> part.contains(prompt))) {
                system.add("<role>\n" + prompt + "\n</role>");
            }
            system.addAll(state.functions.instructions(context));
        });
        return ((HostEvent.SystemPrompt) runHooks(new HostEvent.SystemPrompt(system), false)).parts();
    }

    /** The role's prompt, for a session's start in a host that would cut it. A sub-agent has it from its own file. */
    String opening() {
        return profile.role
                .filter(_ -> session.host().cutsServerInstructions() && session.parent() == null)
                .map(role ->
                        "Your role, in full. If you are shown only its start and a file, read that file first.\n<role>\n"
                                + RolePrompt.of(role, session.host().name()) + "\n</role>")
                .orElse("");
    }

    /** Whether recovery has the session go on. */
    boolean modelFailed(HostEvent.Failed event) {
        var goesOn = new AtomicBoolean();
        var _ = runHooks(
                HookProtocol.eventsFor(event, session.id()).getFirst(),
                _ -> goesOn.set(!stopped() && builtIn().modelFailed(event)));
        return goesOn.get();
    }

    /** Sends at most one prompt, and tells whether it did. */
    boolean continueSession(String lastText, NodeProcessPool node) {
        if (stopped()
                || session.parent() != null
                || state.children().stream().anyMatch(ChildAgent::running)
                || EmergencyStop.isOn(session.caller())) {
            return false;
        }
        try {
            if (functionContext()
                    .map(context -> state.functions.continueSession(context, this::prompt, this::completed))
                    .orElse(false)) {
                return true;
            }
            Optional<String> prompt = profile.copilot.decide(
                    session, lastText, state.transcript, state.copilotPrompts.get(), node, deadline);
            prompt.ifPresent(text -> {
                state.copilotPrompts.incrementAndGet();
                prompt(text);
            });
            return prompt.isPresent();
        } catch (Failure failure) {
            if (!stopped()) {
                LoggerFactory.getLogger(HostEventPipeline.class)
                        .warn("A session was not continued: {}", failure.reason());
            }
            return false;
        }
    }

    /** Tells the hooks that listen for {@code event}. */
    void announce(HostEvent event) {
        HookProtocol.eventsFor(event, session.id()).forEach(told -> runHooks(told, false));
    }

    void nextTurn() {
        functionContext().ifPresent(state.functions::nextTurn);
    }

    boolean stopped() {
        return deadline.cancellation().reason().isPresent();
    }

    SessionRecovery.Context recoveryContext() {
        return new SessionRecovery.Context(session, profile.plan.get(), state::inject, deadline, events);
    }

    SessionNotifier sessionNotifier() {
        return new SessionNotifier(notifier, session, state);
    }

    private void completed(String function) {
        if (function.equals("loop")) {
            sessionNotifier().send(Notification.LOOP_COMPLETE, "");
        }
    }

    private void raise(String event, String detail) {
        if (Notification.EVENTS.contains(event)
                || profile.extensions().notificationEvents().contains(event)) {
            sessionNotifier().send(event, detail);
        } else {
            LoggerFactory.getLogger(HostEventPipeline.class)
                    .warn("{} is not declared under extensions.notification_events", Texts.quote(Texts.cut(event, 64)));
        }
    }

    private void prompt(String text) {
        deadline.checkCancelled();
        session.host().prompt(session.id(), text, deadline);
    }

    private HostEvent runHooks(HostEvent event, boolean ourTool) {
        return runHooks(event, invocation -> builtIn().run(invocation, ourTool));
    }

    /** The event as the hooks left it. Throws if one of them denies it. */
    private HostEvent runHooks(HostEvent event, Consumer<HookInvocation> builtIn) {
        // A tool's hooks end with its call. The others see their event even if the user has stopped the turn.
        Cancellation cancellation = event.ofTool() ? deadline.cancellation() : new Cancellation();
        Supplier<HookInvocation.SessionView> view =
                () -> new HookInvocation.SessionView(state.functions.toJson(), state.children());
        var invocation = new HookInvocation(event, session, state::inject, this::raise, view, cancellation);
        return profile.hooks.run(invocation, builtIn);
    }

    private BuiltInHooks builtIn() {
        return new BuiltInHooks(
                profile.switches,
                state.recovery,
                this::recoveryContext,
                () -> new FaultClassifier(profile.extensions().patterns(), session.caller()));
    }

    private Optional<ActiveFunctions.Context> functionContext() {
        return profile.role.map(role ->
                new ActiveFunctions.Context(session, role, profile.functions, profile::extensions, state::inject));
    }
}
