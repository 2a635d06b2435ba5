package dev.deskhand.agent.steward;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.agent.continuation.Copilot;
import dev.deskhand.agent.hook.BuiltIn;
import dev.deskhand.agent.host.Answer;
import dev.deskhand.agent.host.Host;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.host.Judge;
import dev.deskhand.agent.notification.Notification;
import dev.deskhand.agent.notification.Notifier;
import dev.deskhand.agent.recovery.Faults;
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
public final class Steward implements Interceptor {
    /** Beyond this, the session that has been silent longest is forgotten. */
    public static final int MOST_SESSIONS = 1000;

    private static final Duration LONGEST_EVENT = Duration.ofMinutes(9);

    private final Profiles profiles;
    private final EventPublisher events;
    private final Supplier<Notifier> notifier;
    private final Map<String, Judge> judges = new ConcurrentHashMap<>();
    /** By the id of their caller. */
    private final LinkedHashMap<String, Conversation> conversations = new LinkedHashMap<>(16, 0.75f, true);

    public Steward(Profiles profiles, EventPublisher events, Supplier<Notifier> notifier) {
        this.profiles = profiles;
        this.events = events;
        this.notifier = notifier;
    }

    /** The id of the caller that a host's session is. */
    public static String callerId(String host, String session) {
        return host + ":" + session;
    }

    /** Gives a judge to a host, such as {@code codex}, whose hooks cannot start a session. */
    public void lendJudge(String host, Judge judge) {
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
    public void attend(HostSession session) {
        var _ = conversationOf(session);
    }

    /** Deals with an event, which may take as long as a hook, a back-off or a judge does. */
    public Answer handle(HostSession session, HostEvent event) {
        Conversation conversation = conversationOf(session);
        if (event instanceof HostEvent.UserMessage(String text) && !Copilot.isAutomatic(text)) {
            conversation.beginTurn();
        } else if (event instanceof HostEvent.Aborted || event instanceof HostEvent.Ended) {
            conversation.turn().cancel();
        }
        tellParent(session, event);
        boolean ofTool = event instanceof HostEvent.BeforeTool || event instanceof HostEvent.AfterTool;
        var deadline = Deadline.after(LONGEST_EVENT, ofTool ? new Cancellation() : conversation.turn());
        var passage = new Passage(session, conversation, profiles.of(session.caller()), deadline, events, notifier);
        if (!ofTool) {
            conversation.transcript.note(event, passage.profile().copilot());
        }
        passage.announcer().heard(event);
        Answer answer = answer(event, passage);
        return session.host().offersSystemPrompt() ? answer : answer.plusContext(context(event, passage));
    }

    @Override
    public Result intercept(Call call, Chain chain) {
        Profile profile = profiles.of(call.caller());
        Optional<Conversation> known = find(call.caller().id());
        if (known.isEmpty() && call.meta().path("threadId").isString()) {
            known = find(callerId("codex", call.meta().path("threadId").stringValue()));
        }
        if (profile.hooks().wrapTools() || (known.isPresent() && known.get().followsCalls())) {
            return wrap(call, chain, profile, known);
        }
        // Only the built-in hooks are left, and they have nothing to do before one of our tools.
        Result result = chain.proceed(call);
        return profile.plain()
                        || BuiltIn.passes(result)
                        || call.deadline().cancellation().reason().isPresent()
                ? result
                : wrap(call, _ -> result, profile, known);
    }

    private Result wrap(Call call, Chain chain, Profile profile, Optional<Conversation> known) {
        Caller caller = call.caller();
        Conversation conversation =
                known.orElseGet(() -> conversationOf(new HostSession(Host.NONE, caller.id(), null, null, caller)));
        HostSession of = conversation.session;
        var session = new HostSession(of.host(), of.id(), of.parent(), of.title(), caller);
        var passage = new Passage(session, conversation, profile, call.deadline(), events, notifier);
        String tool = call.tool().name();
        Result result;
        try {
            JsonNode arguments = passage.beforeTool(tool, call.arguments());
            call.deadline().checkCancelled();
            result = chain.proceed(call.withArguments(arguments));
            call.passTurn();
            var output = JsonNodeFactory.instance.stringNode(result.text());
            passage.afterTool(new HostEvent.AfterTool(tool, arguments, output, !result.ok()), true);
        } catch (Failure denied) {
            result = Result.of(denied);
        }
        String injected = session.host().offersSystemPrompt() ? "" : conversation.drain();
        return injected.isEmpty() ? result : result.plusLine(injected).with("injected", injected);
    }

    private Answer answer(HostEvent event, Passage passage) {
        HostSession session = passage.session();
        switch (event) {
            case HostEvent.UserMessage(String text) -> {
                String rest = passage.userWrote(text);
                return rest.equals(text) ? Answer.NOTHING : Answer.withText(rest);
            }
            case HostEvent.BeforeTool(String tool, JsonNode arguments) -> {
                return beforeTool(tool, arguments, passage);
            }
            case HostEvent.SystemPrompt(List<String> parts) -> {
                List<String> system = Stream.concat(
                                passage.systemPrompt(parts).stream(),
                                Stream.of(passage.conversation().drain()).filter(text -> !text.isEmpty()))
                        .toList();
                return system.equals(parts) ? Answer.NOTHING : Answer.withSystem(system);
            }
            case HostEvent.AssistantMessage(String text) -> {
                passage.modelSaid(text);
                passage.event("message.updated", Json.object().set("info", passage.properties()));
            }
            case HostEvent.AfterTool call -> passage.afterTool(call, false);
            case HostEvent.Idle idle -> idle(idle, passage);
            case HostEvent.Failed failed -> {
                if (!passage.modelFailed(failed) && !passage.stopped()) {
                    tellParent(session, "error");
                    passage.announcer().send(Notification.ERROR, Faults.textOf(failed.error()));
                }
            }
            case HostEvent.Started _ -> {
                var _ = passage.conversation().untold(List.of());
                passage.event("session.created", info(session));
            }
            case HostEvent.Aborted _ -> {
                ObjectNode error = Json.object().put("name", "MessageAbortedError");
                passage.event("session.error", passage.properties().set("error", error));
            }
            case HostEvent.PermissionAsked(String what) ->
                passage.event("permission.asked", passage.properties().put("permission", what));
            case HostEvent.Other(String type, JsonNode properties) -> passage.event(type, properties);
            case HostEvent.Ended(boolean deleted) -> {
                if (deleted) {
                    passage.conversation().recovery.reset(passage::recoveryScene);
                    passage.event("session.deleted", info(session));
                }
                forget(session);
            }
        }
        return Answer.NOTHING;
    }

    private Answer beforeTool(String tool, JsonNode arguments, Passage passage) {
        try {
            return refusal(passage.session().caller(), tool)
                    .map(Answer::denying)
                    .orElseGet(() -> {
                        JsonNode changed = passage.beforeTool(tool, arguments);
                        return changed.equals(arguments) ? Answer.NOTHING : Answer.withArguments(changed);
                    });
        } catch (Failure denied) {
            return Answer.denying(denied);
        }
    }

    private void idle(HostEvent.Idle idle, Passage passage) {
        passage.modelSaid(idle.lastText());
        if (!passage.session().host().offersSystemPrompt()) {
            passage.nextTurn();
        }
        passage.event(
                "session.status",
                passage.properties().set("status", Json.object().put("type", "idle")));
        passage.event("session.idle", passage.properties());
        if (!passage.carryOn(idle.lastText(), profiles.scripts()) && !passage.stopped()) {
            passage.announcer().send(Notification.IDLE, "");
        }
    }

    /** Such a host takes text only with a message or around a tool. It keeps that text, so each part is told once. */
    private static String context(HostEvent event, Passage passage) {
        var parts = new ArrayList<String>();
        if (event instanceof HostEvent.UserMessage || event instanceof HostEvent.AfterTool) {
            parts.addAll(passage.conversation().untold(passage.systemPrompt(List.of())));
        } else if (!(event instanceof HostEvent.BeforeTool)) {
            return "";
        }
        parts.add(passage.conversation().drain());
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
                    .ifPresent(above -> new Announcer(notifier.get(), above.session, above)
                            .send(Notification.DISPATCH_COMPLETE, requireNonNullElse(session.title(), "")));
        }
    }

    private static ObjectNode info(HostSession session) {
        return Json.object().set("info", Json.object().put("id", session.id()));
    }

    private synchronized Conversation conversationOf(HostSession session) {
        Conversation conversation =
                conversations.computeIfAbsent(session.caller().id(), _ -> new Conversation(session));
        conversation.session = session;
        if (conversations.size() > MOST_SESSIONS) {
            conversations.pollFirstEntry();
        }
        return conversation;
    }

    private synchronized Optional<Conversation> find(String callerId) {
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
