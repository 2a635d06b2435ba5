package dev.deskhand.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.deskhand.core.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A model on loopback that follows a script and keeps what it was sent. It speaks Responses and Chat Completions. */
public final class ScriptedModel implements AutoCloseable {
    /** The model that answers at once and off the record, for hosts that want a session's title. */
    public static final String TITLES = "titles";

    /** One reply. */
    public sealed interface Step {
        record Say(String text) implements Step {}

        /** The namespace is that of an MCP server in the Responses API, and otherwise empty. */
        record Use(String namespace, String tool, JsonNode arguments) implements Step {}

        record Fail(int status, String message) implements Step {}

        /** Begins with this text, and sends nothing more. */
        record Stall(String text) implements Step {}
    }

    private final HttpServer server;
    private final Queue<Step> script = new ConcurrentLinkedQueue<>();
    private final List<JsonNode> requests = new CopyOnWriteArrayList<>();
    private final AtomicInteger numbers = new AtomicInteger();

    public ScriptedModel() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/v1/responses", exchange -> answer(exchange, this::responses));
        server.createContext("/v1/chat/completions", exchange -> answer(exchange, this::completions));
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    /** Forgets the past. A request beyond these steps is answered with "Unscripted.". */
    public void script(Step... steps) {
        script.clear();
        requests.clear();
        script.addAll(List.of(steps));
    }

    /** The bodies of the requests so far. */
    public List<JsonNode> requests() {
        return List.copyOf(requests);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange, Function<Step, Stream<String>> events) throws IOException {
        JsonNode request = Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes());
        Step step = new Step.Say("A title");
        if (!request.path("model").asString("").equals(TITLES)) {
            step = requireNonNullElse(script.poll(), new Step.Say("Unscripted."));
            requests.add(request);
        }
        String body = step instanceof Step.Fail fail
                ? Json.write(Arguments.of("{error: {type: 'invalid_request_error', message: %s}}", fail.message()))
                : events.apply(step).map(data -> "data: " + data + "\n\n").collect(Collectors.joining());
        exchange.getResponseHeaders()
                .add("Content-Type", step instanceof Step.Fail ? "application/json" : "text/event-stream");
        exchange.sendResponseHeaders(step instanceof Step.Fail fail ? fail.status() : 200, 0);
        exchange.getResponseBody().write(body.getBytes(UTF_8));
        exchange.getResponseBody().flush();
        if (!(step instanceof Step.Stall)) {
            exchange.close();
        }
    }

    private Stream<String> responses(Step step) {
        String id = "item" + numbers.incrementAndGet();
        ObjectNode item = Json.object();
        if (step instanceof Step.Use(String namespace, String tool, JsonNode arguments)) {
            item.put("type", "function_call")
                    .put("call_id", id)
                    .put("name", tool)
                    .put("arguments", Json.write(arguments));
            if (!namespace.isEmpty()) {
                item.put("namespace", namespace);
            }
        } else {
            item.put("type", "message").put("id", id).put("role", "assistant");
            item.putArray("content").addObject().put("type", "output_text").put("text", textOf(step));
        }
        return Stream.of(
                        Arguments.of("{type: 'response.created', response: {id: %s}}", id),
                        Arguments.of("{type: 'response.output_item.done', item: %s}", item),
                        Arguments.of(
                                "{type: 'response.completed', response: {id: %s, usage: {input_tokens: 1, output_tokens: 1, total_tokens: 2}}}",
                                id))
                .limit(step instanceof Step.Stall ? 2 : 3)
                .map(Json::write);
    }

    private Stream<String> completions(Step step) {
        String id = "call" + numbers.incrementAndGet();
        JsonNode delta = step instanceof Step.Use use
                ? Arguments.of(
                        "{role: 'assistant', tool_calls: [{index: 0, id: %s, type: 'function', function: {name: %s, arguments: %s}}]}",
                        id, use.tool(), Json.write(use.arguments()))
                : Arguments.of("{role: 'assistant', content: %s}", textOf(step));
        return Stream.of(
                        Json.write(Arguments.of("{id: %s, choices: [{index: 0, delta: %s}]}", id, delta)),
                        Json.write(Arguments.of(
                                "{id: %s, choices: [{index: 0, delta: {}, finish_reason: %s}], usage: {prompt_tokens: 1, completion_tokens: 1, total_tokens: 2}}",
                                id, step instanceof Step.Use ? "tool_calls" : "stop")),
                        "[DONE]")
                .limit(step instanceof Step.Stall ? 1 : 3);
    }

    private static String textOf(Step step) {
        return switch (step) {
            case Step.Say(String text) -> text;
            case Step.Stall(String text) -> text;
            case Step.Use _, Step.Fail _ -> "";
        };
    }
}
