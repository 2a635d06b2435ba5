package dev.deskhand.agent.steward;

import dev.deskhand.agent.continuation.Copilot;
import dev.deskhand.agent.continuation.Functions;
import dev.deskhand.agent.hook.BuiltIn;
import dev.deskhand.agent.hook.Occasion;
import dev.deskhand.agent.hook.Point;
import dev.deskhand.agent.host.EmergencyStop;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.notification.Notification;
import dev.deskhand.agent.notification.Notifier;
import dev.deskhand.agent.recovery.Faults;
import dev.deskhand.agent.recovery.Recovery;
import dev.deskhand.agent.role.RolePrompt;
import dev.deskhand.agent.script.Scripts;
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
record Passage(
        HostSession session,
        Conversation conversation,
        Profile profile,
        Deadline deadline,
        EventPublisher events,
        Supplier<Notifier> notifier) {
    /** The message without its markers. */
    String userWrote(String text) {
        boolean real = !Copilot.isAutomatic(text);
        if (real) {
            conversation.recovery.reset(this::recoveryScene);
        }
        String rest = functionScene()
                .filter(_ -> real)
                .map(scene -> conversation.functions.userWrote(text, scene))
                .orElse(text);
        var _ = pass(Point.MESSAGE, Json.object().put("text", rest), _ -> {});
        return rest;
    }

    void modelSaid(String text) {
        conversation.recovery.answered(this::recoveryScene);
        functionScene().ifPresent(scene -> conversation.functions.modelSaid(text, scene));
    }

    /** The arguments as the hooks left them. Throws {@code policy_denied} if one forbids the call. */
    JsonNode beforeTool(String tool, JsonNode arguments) {
        conversation.recovery.answered(this::recoveryScene);
        Occasion occasion =
                pass(Point.BEFORE_TOOL, Json.object().put("tool", tool).set("args", arguments), builtIn()::beforeTool);
        if (occasion.denial().isPresent()) {
            throw occasion.denial().get();
        }
        return occasion.input().path("args");
    }

    void afterTool(HostEvent.AfterTool call, boolean ours) {
        conversation.transcript.note(call, profile.copilot());
        functionScene().ifPresent(scene -> conversation.functions.toolRan(call, scene));
        ObjectNode input = Json.object()
                .put("tool", call.tool())
                .set("args", call.arguments())
                .set("output", call.output());
        var _ = pass(Point.AFTER_TOOL, input, occasion -> builtIn().afterTool(occasion, call.failed(), ours));
    }

    /** The host's parts, then the role's and its functions' instructions, as the hooks left them. */
    List<String> systemPrompt(List<String> parts) {
        nextTurn();
        ObjectNode input = Json.object();
        ArrayNode system = input.putArray("system");
        parts.forEach(system::add);
        functionScene().ifPresent(scene -> {
            String persona = RolePrompt.of(scene.role());
            // The other hosts have it from the MCP server, and OpenCode has it when the role is its agent.
            if (session.host().offersSystemPrompt() && parts.stream().noneMatch(part -> part.contains(persona))) {
                system.add("<role>\n" + persona + "\n</role>");
            }
            conversation.functions.instructions(scene).forEach(system::add);
        });
        return pass(Point.SYSTEM, input, builtIn()::systemPrompt)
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
        var _ = pass(Point.EVENT, input, _ -> goesOn.set(!stopped() && builtIn().modelFailed(event)));
        return goesOn.get();
    }

    /** Sends at most one prompt, and tells whether it did. */
    boolean carryOn(String lastText, Scripts scripts) {
        if (stopped()
                || session.parent() != null
                || conversation.runningChildren() > 0
                || EmergencyStop.isOn(session.caller())) {
            return false;
        }
        try {
            if (functionScene()
                    .map(scene -> conversation.functions.carryOn(scene, this::prompt, this::completed))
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
                LoggerFactory.getLogger(Passage.class).warn("A session was not continued: {}", failure.reason());
            }
            return false;
        }
    }

    void event(String type, JsonNode properties) {
        var _ = pass(Point.EVENT, Json.object().put("type", type).set("properties", properties), _ -> {});
    }

    ObjectNode properties() {
        return Json.object().put("sessionID", session.id());
    }

    void nextTurn() {
        functionScene().ifPresent(conversation.functions::nextTurn);
    }

    boolean stopped() {
        return deadline.cancellation().reason().isPresent();
    }

    Recovery.Scene recoveryScene() {
        return new Recovery.Scene(session, profile.plan(), conversation::inject, deadline, events);
    }

    Announcer announcer() {
        return new Announcer(notifier.get(), session, conversation);
    }

    private void completed(String function) {
        if (function.equals("loop")) {
            announcer().send(Notification.LOOP_COMPLETE, "");
        }
    }

    private void raise(String event, String detail) {
        if (Notification.EVENTS.contains(event)
                || profile.extensions().notificationEvents().contains(event)) {
            announcer().send(event, detail);
        } else {
            LoggerFactory.getLogger(Passage.class)
                    .warn("{} is not declared under extensions.notification_events", Texts.quote(Texts.cut(event, 64)));
        }
    }

    private void prompt(String text) {
        deadline.checkCancelled();
        session.host().prompt(session.id(), text, deadline);
    }

    private Occasion pass(Point point, ObjectNode input, Consumer<Occasion> builtIn) {
        // A tool's hooks end with its call. The others see their event even if the user has stopped the turn.
        boolean ofTool = point == Point.BEFORE_TOOL || point == Point.AFTER_TOOL;
        Cancellation cancellation = ofTool ? deadline.cancellation() : new Cancellation();
        var occasion = new Occasion(point, input, session, conversation::inject, conversation::describe, cancellation);
        profile.hooks().run(occasion, () -> builtIn.accept(occasion));
        occasion.notices().forEach(notice -> raise(notice.event(), notice.text()));
        return occasion;
    }

    private BuiltIn builtIn() {
        return new BuiltIn(
                profile.switches(),
                conversation.recovery,
                this::recoveryScene,
                () -> new Faults(profile.extensions().patterns(), session.caller()));
    }

    private Optional<Functions.Scene> functionScene() {
        return profile.role()
                .map(role -> new Functions.Scene(session, role, profile::extensions, conversation::inject));
    }
}
