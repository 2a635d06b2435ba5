package dev.deskhand.agent.dispatch;

import dev.deskhand.agent.continuation.ActiveFunctions;
import dev.deskhand.agent.continuation.Copilot;
import dev.deskhand.agent.hook.BuiltInHooks;
import dev.deskhand.agent.hook.HookInvocation;
import dev.deskhand.agent.hook.HookPoint;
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
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One event's way through the hooks, functions and recovery of its session. */
record HostEventPipeline(
        HostSession session,
        HostSessionState conversation,
        HookProfile profile,
        Deadline deadline,
        EventPublisher events,
        Supplier<Notifier> notifier) {
    /** The message without its markers. */
    String userWrote(String text) {
        boolean real = !Copilot.isAutomatic(text);
        if (real) {
            conversation.recovery.reset(this::recoveryContext);
        }
        String rest = functionContext()
                .filter(_ -> real)
                .map(context -> conversation.functions.userWrote(text, context))
                .orElse(text);
        var _ = pass(HookPoint.MESSAGE, Json.object().put("text", rest), _ -> {});
        return rest;
    }

    void modelSaid(String text) {
        conversation.recovery.answered(this::recoveryContext);
        functionContext().ifPresent(context -> conversation.functions.modelSaid(text, context));
    }

    /** The arguments as the hooks left them. Throws {@code policy_denied} if one forbids the call. */
    JsonNode beforeTool(String tool, JsonNode arguments) {
        conversation.recovery.answered(this::recoveryContext);
        HookInvocation invocation = pass(
                HookPoint.BEFORE_TOOL, Json.object().put("tool", tool).set("args", arguments), builtIn()::beforeTool);
        if (invocation.denial().isPresent()) {
            throw invocation.denial().get();
        }
        return invocation.input().path("args");
    }

    void afterTool(HostEvent.AfterTool call, boolean ours) {
        conversation.transcript.note(call, profile.copilot());
        functionContext().ifPresent(context -> conversation.functions.toolRan(call, context));
        ObjectNode input = Json.object()
                .put("tool", call.tool())
                .set("args", call.arguments())
                .set("output", call.output());
        var _ = pass(HookPoint.AFTER_TOOL, input, invocation -> builtIn().afterTool(invocation, call.failed(), ours));
    }

    /** The host's parts, then the role's and its functions' instructions, as the hooks left them. */
    List<String> systemPrompt(List<String> parts) {
        nextTurn();
        ObjectNode input = Json.object();
        ArrayNode system = input.putArray("system");
        parts.forEach(system::add);
        functionContext().ifPresent(context -> {
            String persona = RolePrompt.of(context.role());
            // The other hosts have it from the MCP server, and OpenCode has it when the role is its agent.
            if (session.host().offersSystemPrompt() && parts.stream().noneMatch(part -> part.contains(persona))) {
                system.add("<role>\n" + persona + "\n</role>");
            }
            conversation.functions.instructions(context).forEach(system::add);
        });
        return pass(HookPoint.SYSTEM, input, builtIn()::systemPrompt)
                .input()
                .path("system")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    /** Whether recovery has the session go on. */
    boolean modelFailed(HostEvent.Failed event) {
        var goesOn = new AtomicBoolean();
        ObjectNode input = Json.object().put("type", "session.error");
        input.set("properties", properties().set("error", event.error()));
        var _ = pass(
                HookPoint.EVENT, input, _ -> goesOn.set(!stopped() && builtIn().modelFailed(event)));
        return goesOn.get();
    }

    /** Sends at most one prompt, and tells whether it did. */
    boolean continueSession(String lastText, NodeProcessPool scripts) {
        if (stopped()
                || session.parent() != null
                || conversation.runningChildren() > 0
                || EmergencyStop.isOn(session.caller())) {
            return false;
        }
        try {
            if (functionContext()
                    .map(context -> conversation.functions.continueSession(context, this::prompt, this::completed))
                    .orElse(false)) {
                return true;
            }
            Optional<String> prompt = profile.copilot()
                    .decide(
                            session,
                            lastText,
                            conversation.transcript,
                            conversation.copilotPrompts.get(),
                            scripts,
                            deadline);
            prompt.ifPresent(text -> {
                conversation.copilotPrompts.incrementAndGet();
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

    void event(String type, JsonNode properties) {
        var _ = pass(HookPoint.EVENT, Json.object().put("type", type).set("properties", properties), _ -> {});
    }

    ObjectNode properties() {
        return Json.object().put("sessionID", session.id());
    }

    void nextTurn() {
        functionContext().ifPresent(conversation.functions::nextTurn);
    }

    boolean stopped() {
        return deadline.cancellation().reason().isPresent();
    }

    SessionRecovery.Context recoveryContext() {
        return new SessionRecovery.Context(session, profile.plan(), conversation::inject, deadline, events);
    }

    SessionNotifier sessionNotifier() {
        return new SessionNotifier(notifier.get(), session, conversation);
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

    private HookInvocation pass(HookPoint point, ObjectNode input, Consumer<HookInvocation> builtIn) {
        // A tool's hooks end with its call. The others see their event even if the user has stopped the turn.
        boolean ofTool = point == HookPoint.BEFORE_TOOL || point == HookPoint.AFTER_TOOL;
        Cancellation cancellation = ofTool ? deadline.cancellation() : new Cancellation();
        var invocation =
                new HookInvocation(point, input, session, conversation::inject, conversation::describe, cancellation);
        profile.hooks().run(invocation, () -> builtIn.accept(invocation));
        invocation.notices().forEach(notice -> raise(notice.event(), notice.text()));
        return invocation;
    }

    private BuiltInHooks builtIn() {
        return new BuiltInHooks(
                profile.switches(),
                conversation.recovery,
                this::recoveryContext,
                () -> new FaultClassifier(profile.extensions().patterns(), session.caller()));
    }

    private Optional<ActiveFunctions.Context> functionContext() {
        return profile.role()
                .map(role -> new ActiveFunctions.Context(session, role, profile::extensions, conversation::inject));
    }
}
