package dev.deskhand.agent.hook;

import dev.deskhand.agent.host.ChildAgent;
import dev.deskhand.agent.host.HostEvent;
import dev.deskhand.agent.host.HostSession;
import dev.deskhand.core.time.Cancellation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** One event on its way through the hooks. Each hook sees it as those before it left it. */
public final class HookInvocation {
    /** What modules can ask of a session; {@code functions} has each one's state by its name. */
    public record SessionView(JsonNode functions, List<ChildAgent> children) {}

    final HostSession session;
    final Consumer<String> inject;
    final BiConsumer<String, String> raise;
    final Supplier<SessionView> view;
    final Cancellation cancellation;
    /** What {@code ctx.skip()} and {@code ctx.retry()} have set, for later hooks. */
    final Map<String, Boolean> flags = new HashMap<>();
    /** Always of the kind that it began as. */
    HostEvent event;

    /** {@code inject} queues text for the model; {@code raise} takes a notification's event and text. */
    public HookInvocation(
            HostEvent event,
            HostSession session,
            Consumer<String> inject,
            BiConsumer<String, String> raise,
            Supplier<SessionView> view,
            Cancellation cancellation) {
        this.event = event;
        this.session = session;
        this.inject = inject;
        this.raise = raise;
        this.view = view;
        this.cancellation = cancellation;
    }
}
