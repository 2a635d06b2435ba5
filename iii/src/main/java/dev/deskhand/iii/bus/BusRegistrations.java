package dev.deskhand.iii.bus;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What this worker has registered, and the answers to the engine's messages about it. */
public final class BusRegistrations {
    /** The most invocations that may be under way. */
    private static final int MAX_RUNNING = 1024;

    /** Serves one function, on a thread of its own. It throws {@link BusError}. */
    public interface Handler {
        JsonNode handle(JsonNode data, TraceContext trace);
    }

    private final Map<String, Handler> functions = new ConcurrentHashMap<>();
    private final Map<String, SessionTrigger> types = new ConcurrentHashMap<>();
    private final List<ObjectNode> registrations = new ArrayList<>();
    private final Semaphore running = new Semaphore(MAX_RUNNING);
    private final @Nullable String namespace;
    private @Nullable EngineConnection connection;

    BusRegistrations(@Nullable String namespace) {
        this.namespace = namespace;
    }

    /** {@code description} holds the fields of the registration, {@code id} among them. */
    public void function(ObjectNode description, Handler handler) {
        functions.put(description.path("id").asString(), handler);
        register(Json.object().put("type", "registerfunction").setAll(description));
    }

    void triggerType(SessionTrigger type) {
        types.put(type.description().path("id").asString(), type);
        register(Json.object().put("type", "registertriggertype").setAll(type.description()));
    }

    /** Has another worker's events call one of our functions. */
    public void binding(String type, String function, JsonNode config) {
        ObjectNode message = Json.object()
                .put("type", "registertrigger")
                .put("id", UUID.randomUUID().toString())
                .put("trigger_type", type)
                .put("function_id", function)
                .set("config", config);
        register(namespace == null ? message : message.put("namespace", namespace));
    }

    synchronized void announceOn(EngineConnection fresh) {
        connection = fresh;
        types.values().forEach(SessionTrigger::unbindAll);
        registrations.forEach(fresh::send);
    }

    private synchronized void register(ObjectNode message) {
        registrations.add(message);
        if (connection != null) {
            connection.send(message);
        }
    }

    void invoked(EngineConnection from, JsonNode message) {
        Thread.startVirtualThread(() -> {
            String function = message.path("function_id").asString("");
            TraceContext trace = TraceContext.of(message);
            ObjectNode reply =
                    trace.addTo(Json.object().put("type", "invocationresult").put("function_id", function));
            try {
                reply.set("result", run(function, message.path("data"), trace));
            } catch (BusError error) {
                reply.set("error", error.toJson());
            }
            if (message.hasNonNull("invocation_id")) {
                from.send(reply.set("invocation_id", message.path("invocation_id")));
            }
        });
    }

    private JsonNode run(String function, JsonNode data, TraceContext trace) {
        Handler handler = functions.get(function);
        if (handler == null) {
            throw new BusError(BusError.NO_FUNCTION, "this worker has no function " + Texts.quote(function, 100));
        } else if (!running.tryAcquire()) {
            throw BusError.handler(MAX_RUNNING + " calls are already under way");
        }
        try {
            return handler.handle(data, trace);
        } catch (BusError error) {
            throw error;
        } catch (RuntimeException | Error bug) {
            LoggerFactory.getLogger(BusRegistrations.class).error("{} failed unexpectedly", function, bug);
            throw BusError.handler("a fault in Deskhand; the details are in its log");
        } finally {
            running.release();
        }
    }

    void bound(EngineConnection from, JsonNode message) {
        String id = message.path("id").asString("");
        String name = message.path("trigger_type").asString("");
        String function = message.path("function_id").asString("");
        ObjectNode reply = Json.object()
                .put("type", "triggerregistrationresult")
                .put("id", id)
                .put("trigger_type", name)
                .put("function_id", function);
        try {
            SessionTrigger type = types.get(name);
            if (type == null) {
                throw new BusError("trigger_type_not_found", "this worker provides no such type");
            }
            JsonNode metadata = message.hasNonNull("metadata") ? message.path("metadata") : null;
            var subscriber =
                    new FunctionAddress(function, message.path("namespace").stringValue(null), metadata);
            type.bind(id, message.path("config"), subscriber);
        } catch (BusError error) {
            reply.set("error", error.toJson());
        }
        from.send(reply);
    }

    void unbound(JsonNode message) {
        types.values().forEach(type -> type.unbind(message.path("id").asString("")));
    }
}
