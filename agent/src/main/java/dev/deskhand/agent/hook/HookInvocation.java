package dev.deskhand.agent.hook;

import dev.deskhand.agent.host.HostSession;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One passage through the hooks of a point. Each hook sees the input as those before it left it. */
public final class HookInvocation {
    /** A notice that a module asked for. */
    public record Raised(String event, String text) {}

    private final List<Raised> notices = new ArrayList<>();
    private final HookPoint point;
    private final HostSession session;
    private final Consumer<String> inject;
    private final Supplier<ObjectNode> state;
    private final Cancellation cancellation;
    private ObjectNode input;
    private @Nullable Failure denial;

    /**
     * @param inject queues text for the model
     * @param state gives {@code functions} and {@code dispatch}, which only modules need
     */
    public HookInvocation(
            HookPoint point,
            ObjectNode input,
            HostSession session,
            Consumer<String> inject,
            Supplier<ObjectNode> state,
            Cancellation cancellation) {
        this.point = point;
        this.input = input;
        this.session = session;
        this.inject = inject;
        this.state = state;
        this.cancellation = cancellation;
    }

    public HookPoint point() {
        return point;
    }

    public JsonNode input() {
        return input;
    }

    /** Why a hook forbade the call that was about to run. */
    public Optional<Failure> denial() {
        return Optional.ofNullable(denial);
    }

    public List<Raised> notices() {
        return notices;
    }

    HostSession session() {
        return session;
    }

    Cancellation cancellation() {
        return cancellation;
    }

    String tool() {
        return input.path("tool").asString("");
    }

    void inject(String text) {
        inject.accept(text);
    }

    ObjectNode describe() {
        ObjectNode call =
                state.get().put("handler", point.export()).set("input", input).put("sessionID", session.id());
        return session.caller().role() == null
                ? call
                : call.put("agent", session.caller().role());
    }

    /** Takes what a module did, as far as it left the input in shape. */
    void take(String hook, JsonNode outcome) {
        outcome.path("injected").forEach(text -> inject(text.asString()));
        outcome.path("notices")
                .forEach(one -> notices.add(new Raised(
                        one.path("event").asString(), one.path("text").asString())));
        JsonNode changed = outcome.path("input");
        ObjectNode next = Json.object().setAll(input);
        Stream.of("__skip", "__retry").filter(changed::has).forEach(flag -> next.set(flag, changed.path(flag)));
        if (point == HookPoint.BEFORE_TOOL && changed.path("args").isObject()) {
            next.set("args", changed.path("args"));
        } else if (point == HookPoint.SYSTEM && changed.path("system").isArray()) {
            next.putArray("system")
                    .addAll(changed.path("system")
                            .valueStream()
                            .filter(JsonNode::isString)
                            .toList());
        }
        input = next;
        if (point == HookPoint.BEFORE_TOOL && outcome.has("denial")) {
            denial = new Failure(
                    Code.POLICY_DENIED,
                    "the hook " + hook + " forbids this call of " + tool() + " ("
                            + Texts.cut(outcome.path("denial").asString(), 1000) + ")",
                    "do it another way, or ask the user");
        }
    }
}
