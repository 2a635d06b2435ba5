package dev.deskhand.agent.hook;

import dev.deskhand.agent.host.ChildAgent;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One event on its way through the hooks. Each hook sees it as those before it left it. */
public final class HookInvocation {
    /** A notification that a module asked for. */
    public record Raised(String event, String text) {}

    /** What modules can ask of a session; {@code functions} has each one's state by its name. */
    public record SessionView(JsonNode functions, List<ChildAgent> children) {}

    private final List<Raised> notices = new ArrayList<>();
    private final Map<String, Boolean> flags = new HashMap<>();
    private final HostSession session;
    private final Consumer<String> inject;
    private final Supplier<SessionView> state;
    private final Cancellation cancellation;
    private HostEvent event;
    private @Nullable Failure denial;

    /** {@code inject} queues text for the model. */
    public HookInvocation(
            HostEvent event,
            HostSession session,
            Consumer<String> inject,
            Supplier<SessionView> state,
            Cancellation cancellation) {
        this.event = event;
        this.session = session;
        this.inject = inject;
        this.state = state;
        this.cancellation = cancellation;
    }

    /** The event as it now stands, which is always of the kind that it began as. */
    public HostEvent event() {
        return event;
    }

    /** Why a hook forbade the call that was about to run. */
    public Optional<Failure> denial() {
        return Optional.ofNullable(denial);
    }

    public List<Raised> notices() {
        return notices;
    }

    HookPoint point() {
        return HookPoint.of(event);
    }

    Map<String, Boolean> flags() {
        return flags;
    }

    HostSession session() {
        return session;
    }

    SessionView state() {
        return state.get();
    }

    Cancellation cancellation() {
        return cancellation;
    }

    void inject(String text) {
        inject.accept(text);
    }

    void take(String hook, HookOutcome outcome) {
        outcome.injected().forEach(inject);
        notices.addAll(outcome.notices());
        flags.putAll(outcome.flags());
        if (event instanceof HostEvent.SystemPrompt(List<String> parts)) {
            event = new HostEvent.SystemPrompt(outcome.system().orElse(parts));
        } else if (event instanceof HostEvent.BeforeTool call) {
            event = new HostEvent.BeforeTool(call.tool(), outcome.arguments().orElse(call.arguments()));
            outcome.denial()
                    .ifPresent(reason -> denial = new Failure(
                            Code.POLICY_DENIED,
                            "the hook " + hook + " forbids this call of " + call.tool() + " (" + Texts.cut(reason, 1000)
                                    + ")",
                            "do it another way, or ask the user"));
        }
    }
}
