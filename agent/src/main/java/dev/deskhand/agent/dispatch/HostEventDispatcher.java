package dev.deskhand.agent.dispatch;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.agent.continuation.Copilot;
import dev.deskhand.agent.hook.BuiltInHooks;
import dev.deskhand.agent.host.Host;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostReply;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.host.Judge;
import dev.deskhand.agent.notification.Notification;
import dev.deskhand.agent.notification.Notifier;
import dev.deskhand.agent.recovery.FaultClassifier;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Takes the events of every host's sessions, and runs the hooks around Deskhand's own tools for any client. */
public final class HostEventDispatcher implements Interceptor {
    /** Beyond this, the session that has been silent longest is forgotten. */
    public static final int MOST_SESSIONS = 1000;

    private static final Duration LONGEST_EVENT = Duration.ofMinutes(9);

    private final HookProfileCache profiles;
    private final EventPublisher events;
    private final Supplier<Notifier> notifier;
    private final Map<String, Judge> judges = new ConcurrentHashMap<>();
    /** By the id of their caller. */
    private final LinkedHashMap<String, HostSessionState> conversations = new LinkedHashMap<>(16, 0.75f, true);

    public HostEventDispatcher(HookProfileCache profiles, EventPublisher events, Supplier<Notifier> notifier) {
        this.profiles = profiles;
        this.events = events;
        this.notifier = notifier;
    }

    /** The id of the caller that a host's session is. */
    public static String callerId(String host, String session) {
        return host + ":" + session;
    }

    /** Gives a judge to a host, such as {@code codex}, whose hooks cannot start a session. */
    public void registerJudge(String host, Judge judge) {
        judges.put(host, judge);
    }

    public Optional<Judge> judgeFor(String host) {
        return Optional.ofNullable(judges.get(host));
    }

    public RoleSet rolesOf(Caller caller) {
        return profiles.roles().of(caller);
    }

    /** Why the caller's role may not use a tool, which may be one of the host's. */
    public Optional<Failure> refusal(Caller caller, String tool) {
        try {
            return Optional.ofNullable(caller.role())
                    .flatMap(role -> rolesOf(caller).require(role).policy().refusal(tool));
        } catch (Failure noSuchRole) {
            return Optional.of(noSuchRole);
        }
    }

    /** Makes a session known, so that its calls of Deskhand's tools count as its own. */
    public void register(HostSession session) {
        var _ = conversationOf(session);
    }

    /** Deals with an event, which may take as long as a hook, a back-off or a judge does. */
    public HostReply handle(HostSession session, HostEvent event) {
        HostSessionState sessionState = conversationOf(session);
        if (event instanceof HostEvent.UserMessage(String text) && !Copilot.isAutomatic(text)) {
            sessionState.beginTurn();
        } else if (event instanceof HostEvent.Aborted || event instanceof HostEvent.Ended) {
            sessionState.turn().cancel();
        }
        tellParent(session, event);
        boolean ofTool = event instanceof HostEvent.BeforeTool || event instanceof HostEvent.AfterTool;
        var deadline = Deadline.after(LONGEST_EVENT, ofTool ? new Cancellation() : sessionState.turn());
        var pipeline =
                new HostEventPipeline(session, sessionState, profiles.of(session.caller()), deadline, events, notifier);
        if (!ofTool) {
            sessionState.transcript.note(event, pipeline.profile().copilot());
        }
        pipeline.sessionNotifier().onEvent(event);
        HostReply reply = answer(event, pipeline);
        return session.host().offersSystemPrompt() ? reply : reply.plusContext(context(event, pipeline));
    }

    @Override
    public Result intercept(Call call, Chain chain) {
        HookProfile profile = profiles.of(call.caller());
        Optional<HostSessionState> known = find(call.caller().id());
        if (known.isEmpty() && call.meta().path("threadId").isString()) {
            known = find(callerId("codex", call.meta().path("threadId").stringValue()));
        }
        if (profile.hooks().wrapTools() || (known.isPresent() && known.get().followsCalls())) {
            return wrap(call, chain, profile, known);
        }
        // Only the built-in hooks are left, and they have nothing to do before one of our tools.
        Result result = chain.proceed(call);
        return profile.plain()
                        || BuiltInHooks.passes(result)
                        || call.deadline().cancellation().reason().isPresent()
                ? result
                : wrap(call, _ -> result, profile, known);
    }

    private Result wrap(Call call, Chain chain, HookProfile profile, Optional<HostSessionState> known) {
        Caller caller = call.caller();
        HostSessionState sessionState =
                known.orElseGet(() -> conversationOf(new HostSession(Host.NONE, caller.id(), null, null, caller)));
        HostSession of = sessionState.session;
        var session = new HostSession(of.host(), of.id(), of.parent(), of.title(), caller);
        var pipeline = new HostEventPipeline(session, sessionState, profile, call.deadline(), events, notifier);
        String tool = call.tool().name();
        Result result;
        try {
            JsonNode arguments = pipeline.beforeTool(tool, call.arguments());
            call.deadline().checkCancelled();
            result = chain.proceed(call.withArguments(arguments));
            call.passTurn();
            var output = JsonNodeFactory.instance.stringNode(result.text());
            pipeline.afterTool(new HostEvent.AfterTool(tool, arguments, output, !result.ok()), true);
        } catch (Failure denied) {
            result = Result.of(denied);
        }
        String injected = session.host().offersSystemPrompt() ? "" : sessionState.drain();
        return injected.isEmpty() ? result : result.plusLine(injected).with("injected", injected);
    }

    private HostReply answer(HostEvent event, HostEventPipeline pipeline) {
        HostSession session = pipeline.session();
        switch (event) {
            case HostEvent.UserMessage(String text) -> {
                String rest = pipeline.userWrote(text);
                return rest.equals(text) ? HostReply.NOTHING : HostReply.withText(rest);
            }
            case HostEvent.BeforeTool(String tool, JsonNode arguments) -> {
                return beforeTool(tool, arguments, pipeline);
            }
            case HostEvent.SystemPrompt(List<String> parts) -> {
                List<String> system = Stream.concat(
                                pipeline.systemPrompt(parts).stream(),
                                Stream.of(pipeline.conversation().drain()).filter(text -> !text.isEmpty()))
                        .toList();
                return system.equals(parts) ? HostReply.NOTHING : HostReply.withSystem(system);
            }
            case HostEvent.AssistantMessage(String text) -> {
                pipeline.modelSaid(text);
                pipeline.event("message.updated", Json.object().set("info", pipeline.properties()));
            }
            case HostEvent.AfterTool call -> pipeline.afterTool(call, false);
            case HostEvent.Idle idle -> idle(idle, pipeline);
            case HostEvent.Failed failed -> {
                if (!pipeline.modelFailed(failed) && !pipeline.stopped()) {
                    tellParent(session, "error");
                    pipeline.sessionNotifier().send(Notification.ERROR, FaultClassifier.textOf(failed.error()));
                }
            }
            case HostEvent.Started _ -> {
                var _ = pipeline.conversation().untold(List.of());
                pipeline.event("session.created", info(session));
            }
            case HostEvent.Aborted _ -> {
                ObjectNode error = Json.object().put("name", "MessageAbortedError");
                pipeline.event("session.error", pipeline.properties().set("error", error));
            }
            case HostEvent.PermissionAsked(String what) ->
                pipeline.event("permission.asked", pipeline.properties().put("permission", what));
            case HostEvent.Other(String type, JsonNode properties) -> pipeline.event(type, properties);
            case HostEvent.Ended(boolean deleted) -> {
                if (deleted) {
                    pipeline.conversation().recovery.reset(pipeline::recoveryContext);
                    pipeline.event("session.deleted", info(session));
                }
                forget(session);
            }
        }
        return HostReply.NOTHING;
    }

    private HostReply beforeTool(String tool, JsonNode arguments, HostEventPipeline pipeline) {
        try {
            return refusal(pipeline.session().caller(), tool)
                    .map(HostReply::denying)
                    .orElseGet(() -> {
                        JsonNode changed = pipeline.beforeTool(tool, arguments);
                        return changed.equals(arguments) ? HostReply.NOTHING : HostReply.withArguments(changed);
                    });
        } catch (Failure denied) {
            return HostReply.denying(denied);
        }
    }

    private void idle(HostEvent.Idle idle, HostEventPipeline pipeline) {
        pipeline.modelSaid(idle.lastText());
        if (!pipeline.session().host().offersSystemPrompt()) {
            pipeline.nextTurn();
        }
        pipeline.event(
                "session.status",
                pipeline.properties().set("status", Json.object().put("type", "idle")));
        pipeline.event("session.idle", pipeline.properties());
        if (!pipeline.continueSession(idle.lastText(), profiles.scripts()) && !pipeline.stopped()) {
            pipeline.sessionNotifier().send(Notification.IDLE, "");
        }
    }

    /** Such a host takes text only with a message or around a tool. It keeps that text, so each part is told once. */
    private static String context(HostEvent event, HostEventPipeline pipeline) {
        var parts = new ArrayList<String>();
        if (event instanceof HostEvent.UserMessage || event instanceof HostEvent.AfterTool) {
            parts.addAll(pipeline.conversation().untold(pipeline.systemPrompt(List.of())));
        } else if (!(event instanceof HostEvent.BeforeTool)) {
            return "";
        }
        parts.add(pipeline.conversation().drain());
        return String.join("\n\n", parts).strip();
    }

    private void tellParent(HostSession session, HostEvent event) {
        switch (event) {
            case HostEvent.UserMessage _, HostEvent.SystemPrompt _ -> tellParent(session, "running");
            case HostEvent.Idle _ -> tellParent(session, "completed");
            case HostEvent.Aborted _, HostEvent.Ended _ -> tellParent(session, "cancelled");
            default -> {}
        }
    }

    private void tellParent(HostSession session, String status) {
        String parent = session.parent();
        if (parent != null) {
            String id = session.caller().id();
            find(id.substring(0, id.length() - session.id().length()) + parent)
                    .filter(above -> above.childIs(session, status) && status.equals("completed"))
                    .ifPresent(above -> new SessionNotifier(notifier.get(), above.session, above)
                            .send(Notification.DISPATCH_COMPLETE, requireNonNullElse(session.title(), "")));
        }
    }

    private static ObjectNode info(HostSession session) {
        return Json.object().set("info", Json.object().put("id", session.id()));
    }

    private synchronized HostSessionState conversationOf(HostSession session) {
        HostSessionState sessionState =
                conversations.computeIfAbsent(session.caller().id(), _ -> new HostSessionState(session));
        sessionState.session = session;
        if (conversations.size() > MOST_SESSIONS) {
            conversations.pollFirstEntry();
        }
        return sessionState;
    }

    private synchronized Optional<HostSessionState> find(String callerId) {
        return Optional.ofNullable(conversations.get(callerId));
    }

    /** Forgets a plain client that has left. A host's session lasts until the host ends it. */
    public synchronized void release(Caller caller) {
        conversations.computeIfPresent(
                caller.id(), (_, known) -> known.session.host().equals(Host.NONE) ? null : known);
    }

    private synchronized void forget(HostSession session) {
        conversations.remove(session.caller().id());
    }
}
