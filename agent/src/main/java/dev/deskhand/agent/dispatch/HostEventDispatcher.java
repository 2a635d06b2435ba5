package dev.deskhand.agent.dispatch;

import static java.util.Objects.requireNonNullElse;

import dev.deskhand.agent.continuation.Copilot;
import dev.deskhand.agent.hook.BuiltInHooks;
import dev.deskhand.agent.host.ChildAgent;
import dev.deskhand.agent.host.Host;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostPayload;
import dev.deskhand.agent.host.HostReply;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.agent.host.Judge;
import dev.deskhand.agent.notification.Notification;
import dev.deskhand.agent.notification.Notifier;
import dev.deskhand.agent.policy.CallPlace;
import dev.deskhand.agent.policy.PolicyRefusal;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.event.EventPublisher;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Takes the events of every host's sessions, and runs the hooks around Deskhand's own tools for any client. */
public final class HostEventDispatcher implements Interceptor {
    /** Beyond this, the session that has been silent longest is forgotten. */
    public static final int MOST_SESSIONS = 1000;

    private static final Duration LONGEST_EVENT = Duration.ofMinutes(9);

    private final HookProfileCache profiles;
    private final EventPublisher events;
    private final Notifier notifier;
    private final Map<String, Judge> judges;
    /** By the id of their caller. */
    private final Map<String, HostSessionState> states = BoundedMap.lastUsed(MOST_SESSIONS);

    /** {@code judges} are for the hosts, such as {@code codex}, whose hooks cannot start a session. */
    public HostEventDispatcher(
            HookProfileCache profiles, EventPublisher events, Notifier notifier, Map<String, Judge> judges) {
        this.judges = judges;
        this.profiles = profiles;
        this.events = events;
        this.notifier = notifier;
    }

    /** The id of the caller that a host's session is. */
    public static String callerId(String host, String session) {
        return host + ":" + session;
    }

    public Optional<Judge> judgeFor(String host) {
        return Optional.ofNullable(judges.get(host));
    }

    public RoleSet rolesOf(Caller caller) {
        return profiles.roles.of(caller);
    }

    /** Whether the caller's role may make no call at all of a tool, which may be one of the host's. */
    public boolean forbids(Caller caller, String tool) {
        String role = caller.role();
        return role != null
                && rolesOf(caller)
                        .find(role)
                        .map(found -> found.policy().forbids(tool))
                        .orElse(true);
    }

    private Optional<PolicyRefusal> refusal(Caller caller, String tool, JsonNode arguments) {
        return Optional.ofNullable(caller.role())
                .flatMap(role -> rolesOf(caller).require(role).policy().refusal(tool, arguments, CallPlace.of(caller)));
    }

    /** Makes a session known, so that its calls of Deskhand's tools count as its own. */
    public void register(HostSession session) {
        var _ = stateOf(session);
    }

    /** Deals with an event, which may take as long as a hook, a back-off or a judge does. */
    public HostReply handle(HostSession session, HostEvent event) {
        HostSessionState state = stateOf(session);
        if (event instanceof HostEvent.Aborted || event instanceof HostEvent.Ended) {
            state.turn().cancel();
        }
        // What the user has saved before writing applies to that very message.
        HookProfile profile = event instanceof HostEvent.UserMessage || event instanceof HostEvent.Started
                ? profiles.fresh(session.caller())
                : profiles.of(session.caller());
        if (profile.continues()) {
            state.restoreContinuation();
        }
        if (event instanceof HostEvent.UserMessage(String text) && !Copilot.isAutomatic(text)) {
            state.beginTurn();
        }
        tellParent(session, event);
        var deadline = Deadline.after(LONGEST_EVENT, event.ofTool() ? new Cancellation() : state.turn());
        var pipeline = new HostEventPipeline(session, state, profile, deadline, events, notifier);
        if (!event.ofTool()) {
            state.transcript.note(event, profile.copilot);
        }
        pipeline.sessionNotifier().onEvent(event);
        HostReply reply = answer(event, pipeline);
        if (event instanceof HostEvent.UserMessage || event instanceof HostEvent.Idle) {
            state.storeContinuation();
        }
        return session.host().offersSystemPrompt() ? reply : reply.plusContext(context(event, pipeline));
    }

    @Override
    public Result intercept(Call call, Chain chain) {
        HookProfile profile = profiles.of(call.caller());
        if (profile.unreadable.isPresent()) {
            return Result.of(profile.unreadable.get());
        }
        Optional<HostSessionState> known = find(call.caller().id());
        if (known.isEmpty() && call.meta().path("threadId").isString()) {
            known = find(callerId("codex", call.meta().path("threadId").stringValue()));
        }
        if (profile.hooks.wrapTools() || (known.isPresent() && known.get().followsCalls())) {
            return wrap(call, chain, profile, known);
        }
        // Only the built-in hooks are left, and they have nothing to do before one of our tools.
        Result result = chain.proceed(call);
        boolean untouched = profile.plain || BuiltInHooks.passes(result);
        return untouched || call.deadline().cancellation().reason().isPresent()
                ? result
                : wrap(call, _ -> result, profile, known);
    }

    private Result wrap(Call call, Chain chain, HookProfile profile, Optional<HostSessionState> known) {
        Caller caller = call.caller();
        HostSessionState state =
                known.orElseGet(() -> stateOf(new HostSession(Host.NONE, caller.id(), null, null, caller)));
        if (known.isPresent() && profile.continues() && state.followsCalls()) {
            state.restoreContinuation();
        }
        HostSession of = state.session;
        var session = new HostSession(of.host(), of.id(), of.parent(), of.title(), caller);
        var pipeline = new HostEventPipeline(session, state, profile, call.deadline(), events, notifier);
        String tool = call.tool().name();
        Result result;
        try {
            JsonNode arguments = pipeline.beforeTool(new HostEvent.BeforeTool(tool, call.arguments()));
            call.deadline().checkCancelled();
            result = chain.proceed(call.withArguments(arguments));
            call.passTurn();
            var output = HostPayload.of(result.text());
            pipeline.afterTool(new HostEvent.AfterTool(tool, arguments, output, !result.ok()), true);
        } catch (Failure denied) {
            result = Result.of(denied);
        }
        String injected = session.host().offersSystemPrompt() ? "" : state.drain();
        return injected.isEmpty() ? result : result.plusLine(injected).with("injected", injected);
    }

    private HostReply answer(HostEvent event, HostEventPipeline pipeline) {
        HostSession session = pipeline.session();
        switch (event) {
            case HostEvent.UserMessage(String text) -> {
                String rest = pipeline.userWrote(text);
                return rest.equals(text) ? HostReply.NOTHING : HostReply.withText(rest);
            }
            case HostEvent.BeforeTool call -> {
                return beforeTool(call, pipeline);
            }
            case HostEvent.SystemPrompt(List<String> parts) -> {
                var system = new ArrayList<>(pipeline.systemPrompt(parts));
                Optional.of(pipeline.state().drain())
                        .filter(text -> !text.isEmpty())
                        .ifPresent(system::add);
                return system.equals(parts) ? HostReply.NOTHING : HostReply.withSystem(system);
            }
            case HostEvent.AssistantMessage(String text) -> {
                pipeline.modelSaid(text);
                pipeline.announce(event);
            }
            case HostEvent.AfterTool call -> pipeline.afterTool(call, false);
            case HostEvent.Idle idle -> idle(idle, pipeline);
            case HostEvent.Failed failed -> {
                if (!pipeline.modelFailed(failed) && !pipeline.stopped()) {
                    tellParent(session, ChildAgent.Status.FAILED);
                    pipeline.sessionNotifier()
                            .send(Notification.ERROR, failed.error().text());
                }
            }
            case HostEvent.Started _ -> {
                var _ = pipeline.state().untold(List.of());
                pipeline.announce(event);
            }
            case HostEvent.Aborted _, HostEvent.PermissionAsked _, HostEvent.Other _ -> pipeline.announce(event);
            case HostEvent.Ended(boolean deleted) -> {
                if (deleted) {
                    pipeline.state().recovery.reset(pipeline::recoveryContext);
                    pipeline.announce(event);
                }
                synchronized (this) {
                    states.remove(session.caller().id());
                }
            }
        }
        return HostReply.NOTHING;
    }

    private HostReply beforeTool(HostEvent.BeforeTool call, HostEventPipeline pipeline) {
        Caller caller = pipeline.session().caller();
        if (pipeline.profile().unreadable.isPresent()) {
            return HostReply.denying(pipeline.profile().unreadable.get());
        }
        try {
            Optional<PolicyRefusal> refusal = refusal(caller, call.tool(), call.arguments());
            if (refusal.isPresent() && refusal.get().question().isEmpty()) {
                return HostReply.NOTHING.refusing(refusal.get());
            }
            JsonNode changed = pipeline.beforeTool(call);
            if (changed.equals(call.arguments())) {
                return refusal.map(HostReply.NOTHING::refusing).orElse(HostReply.NOTHING);
            }
            HostReply reply = HostReply.withArguments(changed);
            return refusal(caller, call.tool(), changed)
                    .or(() -> refusal)
                    .map(reply::refusing)
                    .orElse(reply);
        } catch (Failure denied) {
            return HostReply.denying(denied);
        }
    }

    private void idle(HostEvent.Idle idle, HostEventPipeline pipeline) {
        pipeline.modelSaid(idle.lastText());
        if (!pipeline.session().host().offersSystemPrompt()) {
            pipeline.nextTurn();
        }
        pipeline.announce(idle);
        if (!pipeline.continueSession(idle.lastText(), profiles.node) && !pipeline.stopped()) {
            pipeline.sessionNotifier().send(Notification.IDLE, "");
        }
    }

    /** Such a host takes text only with a message or around a tool. It keeps that text, so each part is told once. */
    private static String context(HostEvent event, HostEventPipeline pipeline) {
        var parts = new ArrayList<String>();
        if (event instanceof HostEvent.UserMessage || event instanceof HostEvent.AfterTool) {
            parts.addAll(pipeline.state().untold(pipeline.systemPrompt(List.of())));
        } else if (event instanceof HostEvent.Started) {
            return pipeline.opening();
        } else if (!(event instanceof HostEvent.BeforeTool)) {
            return "";
        }
        parts.add(pipeline.state().drain());
        return String.join("\n\n", parts).strip();
    }

    private void tellParent(HostSession session, HostEvent event) {
        switch (event) {
            case HostEvent.UserMessage _, HostEvent.SystemPrompt _ -> tellParent(session, ChildAgent.Status.RUNNING);
            case HostEvent.Idle _ -> tellParent(session, ChildAgent.Status.COMPLETED);
            case HostEvent.Aborted _, HostEvent.Ended _ -> tellParent(session, ChildAgent.Status.CANCELLED);
            default -> {}
        }
    }

    private void tellParent(HostSession session, ChildAgent.Status status) {
        String parent = session.parent();
        if (parent != null) {
            String id = session.caller().id();
            find(id.substring(0, id.length() - session.id().length()) + parent)
                    .filter(above -> above.childIs(session, status) && status == ChildAgent.Status.COMPLETED)
                    .ifPresent(above -> new SessionNotifier(notifier, above.session, above)
                            .send(Notification.DISPATCH_COMPLETE, requireNonNullElse(session.title(), "")));
        }
    }

    private synchronized HostSessionState stateOf(HostSession session) {
        HostSessionState state = states.computeIfAbsent(session.caller().id(), _ -> new HostSessionState(session));
        state.session = session;

        return state;
    }

    private synchronized Optional<HostSessionState> find(String callerId) {
        return Optional.ofNullable(states.get(callerId));
    }

    /** Forgets a plain client that has left. A host's session lasts until the host ends it. */
    public synchronized void release(Caller caller) {
        states.computeIfPresent(caller.id(), (_, known) -> known.session.host().equals(Host.NONE) ? null : known);
    }
}
