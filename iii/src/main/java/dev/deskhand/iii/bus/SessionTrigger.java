package dev.deskhand.iii.bus;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.screencast.LatestOnlyListener;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One trigger type, whose bindings may each name a session. The engine only passes them on; firing is our job. */
public final class SessionTrigger {
    private static final int MOST_VIEWERS = 64;
    private static final int MOST_LISTENERS = 4096;
    private static final Duration VIEWER_PATIENCE = Duration.ofSeconds(5);

    /** How its events travel. */
    public enum Delivery {
        /** Every event, with no wait for an answer. */
        EACH,
        /** One call at a time for each binding, which must name its session; a newer event replaces one that waits. */
        NEWEST
    }

    private record Binding(@Nullable String session, Consumer<JsonNode> deliver) {}

    private final BusClient bus;
    private final ObjectNode description;
    private final Delivery delivery;
    private final Map<String, Binding> bindings = new ConcurrentHashMap<>();

    private SessionTrigger(BusClient bus, String id, Delivery delivery) {
        this.bus = bus;
        this.delivery = delivery;
        description = BusCatalogue.describe(id);
        ObjectNode config = description
                .putObject("trigger_request_format")
                .put("type", "object")
                .put("additionalProperties", false);
        config.putObject("properties").putObject("session_id").put("type", "string");
        if (delivery == Delivery.NEWEST) {
            config.putArray("required").add("session_id");
        }
    }

    public static SessionTrigger offer(BusClient bus, String id, Delivery delivery) {
        var trigger = new SessionTrigger(bus, id, delivery);
        bus.registrations().triggerType(trigger);
        return trigger;
    }

    /** Never waits for a subscriber. */
    public void fire(Map<String, Object> payload) {
        JsonNode event = Json.tree(payload);
        bindings.values().stream()
                .filter(binding -> binding.session == null || binding.session.equals(payload.get("session_id")))
                .forEach(binding -> binding.deliver.accept(event));
    }

    ObjectNode description() {
        return description;
    }

    /** Takes a binding in place of any with that id, or throws {@link BusError}. */
    void bind(String id, JsonNode config, FunctionAddress subscriber) {
        String session = sessionIn(config);
        int most = delivery == Delivery.NEWEST ? MOST_VIEWERS : MOST_LISTENERS;
        if (bindings.size() >= most && !bindings.containsKey(id)) {
            throw refusal("there are already " + most + " bindings");
        }
        Consumer<JsonNode> deliver = delivery == Delivery.EACH
                ? event -> bus.callWithoutReply(subscriber, event)
                : new LatestOnlyListener<>(event -> await(subscriber, event));
        bindings.put(id, new Binding(session, deliver));
    }

    void unbind(String id) {
        bindings.remove(id);
    }

    /** The engine replays the bindings that still hold after each connection. */
    void unbindAll() {
        bindings.clear();
    }

    private @Nullable String sessionIn(JsonNode config) {
        JsonNode session = config.path("session_id");
        if (!config.isObject() && !config.isNull() && !config.isMissingNode()) {
            throw refusal("the config is not an object");
        } else if (!Set.of("session_id").containsAll(config.propertyNames())) {
            throw refusal("session_id is the only key of the config");
        } else if (config.hasNonNull("session_id") && !session.isString()) {
            throw refusal("session_id is not a string");
        } else if (delivery == Delivery.NEWEST && session.stringValue("").isBlank()) {
            throw refusal("session_id is required");
        }
        return session.stringValue(null);
    }

    private void await(FunctionAddress subscriber, JsonNode event) {
        try {
            var _ = bus.call(subscriber, event, TraceContext.NONE, Deadline.after(VIEWER_PATIENCE));
        } catch (BusError error) {
            LoggerFactory.getLogger(SessionTrigger.class)
                    .debug("{} missed a frame: {}", subscriber.function(), error.brief());
        }
    }

    private static BusError refusal(String why) {
        return new BusError("trigger_registration_failed", why);
    }
}
