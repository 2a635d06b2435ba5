package dev.deskhand.testkit.iii;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.TestArguments;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A real {@code iii-sdk} client in a Node process. Payloads are written as in {@link TestArguments#of}. */
public final class IiiSdkClient implements AutoCloseable {
    /** Thrown by a handler, to fail with a code. */
    public static final class Refusal extends RuntimeException {
        public Refusal(String code, String words) {
            super("[" + code + "] " + words);
        }
    }

    /** A binding of this client's, and the events that it has received, each with any {@code metadata} added. */
    public record Subscription(String function, List<JsonNode> events, Runnable withdraw) {}

    private final Map<String, BiFunction<JsonNode, JsonNode, JsonNode>> handlers = new ConcurrentHashMap<>();
    private final JsonLinesChild pipe;

    IiiSdkClient(ChildProcess child) {
        pipe = new JsonLinesChild(child, this::answer);
    }

    /** Completes with an object that has {@code result} or {@code error}. */
    public CompletableFuture<JsonNode> begin(String function, String payload, Object... values) {
        return pipe.send(order("call", function).set("payload", TestArguments.of(payload, values)));
    }

    public JsonNode carrying(String baggage, String function, JsonNode payload) {
        return resultOf(
                pipe.send(order("call", function).put("carrying", baggage).set("payload", payload))
                        .join());
    }

    /** The result of a call that must succeed. */
    public JsonNode call(String function, String payload, Object... values) {
        return resultOf(begin(function, payload, values).join());
    }

    /** The code and message of a call that must fail, as the SDK words them. */
    public String error(String function, String payload, Object... values) {
        JsonNode reply = begin(function, payload, values).join();
        assertThat(reply.has("error"))
                .as("%s fails, but it gave %s", function, reply)
                .isTrue();
        assertThat(reply.at("/error/message").asString())
                .startsWith(reply.at("/error/code").asString() + ": ");
        return reply.at("/error/message").asString();
    }

    public void tell(String function, JsonNode payload) {
        var _ = pipe.send(order("call", function).put("unheeded", true).set("payload", payload))
                .join();
    }

    /** The milliseconds that a call takes inside the client's own process. */
    public double time(String function, JsonNode payload) {
        return resultOf(pipe.send(order("time", function).set("payload", payload))
                        .join())
                .asDouble();
    }

    /** Serves the function from now on, in place of any earlier handler. */
    public void serve(String function, UnaryOperator<JsonNode> handler) {
        offer("serve", function, (data, _) -> handler.apply(data));
    }

    /** Provides a trigger type. The handler sees each binding, and each withdrawal as {@code withdrawn}. */
    public void provide(String type, Consumer<JsonNode> handler) {
        offer("provide", type, (binding, _) -> {
            handler.accept(binding);
            return Json.object();
        });
    }

    /** Binds a new function, which runs {@code after} before it answers each event. */
    public Subscription subscribe(String type, JsonNode config, Runnable after) {
        String function = "test::" + UUID.randomUUID();
        var events = new CopyOnWriteArrayList<JsonNode>();
        offer("serve", function, (data, metadata) -> {
            events.add(((ObjectNode) data)
                    .without("_caller_worker_id")
                    .set("metadata", metadata.isMissingNode() ? null : metadata));
            after.run();
            return Json.object();
        });
        JsonNode binding = resultOf(pipe.send(order("bind", function)
                        .put("type", type)
                        .set("config", config)
                        .set("metadata", TestArguments.of("{mark: 1}")))
                .join());
        return new Subscription(
                function,
                events,
                () -> pipe.send(order("unbind", "").set("binding", binding)).join());
    }

    /** Binds, and returns once the provider has accepted. */
    public Subscription listen(String type, String config, Object... values) {
        Subscription subscription = subscribe(type, TestArguments.of(config, values), () -> {});
        awaitState(subscription, "live");
        return subscription;
    }

    /** Waits until the engine holds the binding as {@code parked}, {@code live} or {@code refused: …}. */
    public void awaitState(Subscription subscription, String start) {
        BusEngineDouble.patiently()
                .untilAsserted(() -> assertThat(call("double::bindings", "{}")
                                .valueStream()
                                .filter(binding ->
                                        binding.path("function_id").asString().equals(subscription.function))
                                .map(binding -> binding.path("state").asString()))
                        .singleElement()
                        .asString()
                        .startsWith(start));
    }

    /** Waits until some worker serves the function. */
    public void awaitFunction(String function) {
        BusEngineDouble.patiently()
                .until(() -> call("engine::functions::list", "{include_internal: true}")
                        .path("functions")
                        .valueStream()
                        .anyMatch(offered -> offered.path("id").asString().equals(function)));
    }

    @Override
    public void close() {
        pipe.close();
    }

    private void offer(String kind, String name, BiFunction<JsonNode, JsonNode, JsonNode> handler) {
        if (handlers.put(name, handler) == null) {
            // An answer shows that the client is connected, and the second that the engine has the registration.
            var _ = call("double::dropped", "{}");
            var _ = resultOf(pipe.send(order(kind, name)).join());
            var _ = call("double::dropped", "{}");
        }
    }

    private void answer(JsonLinesChild from, JsonNode question) {
        ObjectNode answer = order("answer", "").set("question", question.path("question"));
        try {
            answer.set(
                    "result",
                    requireNonNull(handlers.get(question.path("name").asString()))
                            .apply(question.path("data"), question.path("metadata")));
        } catch (RuntimeException | AssertionError e) {
            answer.put("error", String.valueOf(e.getMessage()));
        }
        var _ = from.send(answer);
    }

    private static ObjectNode order(String kind, String name) {
        return Json.object().put("order", kind).put("name", name);
    }

    private static JsonNode resultOf(JsonNode reply) {
        assertThat(reply.has("error"))
                .as("the call succeeds, but it said: %s", reply.path("error"))
                .isFalse();
        return reply.path("result");
    }
}
