package dev.deskhand.testkit.codex;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.Arguments;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A model on loopback that speaks the Responses API. A marker in the user's last message chooses a script, and each
 * tool result since then moves it on one step. Past its end, the model says "ok".
 */
public final class ScriptedModel implements AutoCloseable {
    /** Turns a request into one output item. It may block. */
    public interface Step {
        JsonNode answer(Request request);
    }

    /** What Codex sent. */
    public record Request(JsonNode body) {
        /** The user's last message. */
        public String prompt() {
            return body.path("input")
                    .valueStream()
                    .filter(Request::isUsers)
                    .reduce((_, later) -> later)
                    .map(item -> item.at("/content/0/text").asString(""))
                    .orElse("");
        }

        /** The results of tools since then. */
        public List<JsonNode> results() {
            var results = new ArrayList<JsonNode>();
            for (JsonNode item : body.path("input")) {
                if (isUsers(item)) {
                    results.clear();
                } else if (item.path("type").asString("").equals("function_call_output")) {
                    results.add(item.path("output"));
                }
            }
            return results;
        }

        public List<String> tools() {
            return body.path("tools")
                    .valueStream()
                    .map(tool -> tool.path("name").asString(""))
                    .toList();
        }

        /** Codex also speaks as the user, in messages that begin with a tag. */
        private static boolean isUsers(JsonNode item) {
            return item.path("role").asString("").equals("user")
                    && !item.at("/content/0/text").asString("").startsWith("<");
        }
    }

    private final HttpServer server;
    private final Map<String, List<Step>> scripts = new ConcurrentHashMap<>();
    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    public ScriptedModel() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/v1/responses", this::answer);
        server.setExecutor(Thread::startVirtualThread);
        server.start();
    }

    public static Step say(String text) {
        return _ -> Arguments.of(
                "{type: 'message', id: %s, role: 'assistant', content: [{type: 'output_text', text: %s}]}",
                "m" + UUID.randomUUID(), text);
    }

    /** Calls a tool, written as {@code name} or {@code namespace.name}. The arguments are as in {@link Arguments#of}. */
    public static Step call(String tool, String arguments, Object... values) {
        return _ -> {
            int dot = tool.indexOf('.');
            ObjectNode item = Json.object()
                    .put("type", "function_call")
                    .put("call_id", "c" + UUID.randomUUID())
                    .put("name", tool.substring(dot + 1))
                    .put("arguments", Json.write(Arguments.of(arguments, values)));
            return dot < 0 ? item : item.put("namespace", tool.substring(0, dot));
        };
    }

    public static Step shell(String command) {
        return call("exec_command", "{cmd: %s, login: false}", command);
    }

    /** Submits a worker's outcome. */
    public static Step submit(String outcome, Object data) {
        return call("graph_submit_outcome", "{outcome_id: %s, data: %s}", outcome, data);
    }

    /** Never answers. */
    public Step hang() {
        return request -> closed.thenApply(_ -> say("late").answer(request)).join();
    }

    public ScriptedModel on(String marker, Step... steps) {
        scripts.put(marker, List.of(steps));
        return this;
    }

    /** The requests so far whose prompt holds the marker. */
    public List<Request> requests(String marker) {
        return requests.stream()
                .filter(request -> request.prompt().contains(marker))
                .toList();
    }

    /** How many turns have begun with the marker. */
    public long turns(String marker) {
        return requests(marker).stream()
                .filter(request -> request.results().isEmpty())
                .count();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    @Override
    public void close() {
        server.stop(0);
        closed.complete(true);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            var request =
                    new Request(Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes()));
            String prompt = request.prompt();
            Optional<Step> step = scripts.entrySet().stream()
                    .filter(script -> prompt.contains(script.getKey()))
                    .flatMap(script ->
                            script.getValue().stream().skip(request.results().size()))
                    .findFirst();
            requests.add(request);
            String events = Stream.of(
                            Arguments.of("{type: 'response.created', response: {id: 'r'}}"),
                            Arguments.of(
                                    "{type: 'response.output_item.done', item: %s}",
                                    step.orElse(say("ok")).answer(request)),
                            Arguments.of(
                                    "{type: 'response.completed', response: {id: 'r', usage: {input_tokens: 1, output_tokens: 1, total_tokens: 2}}}"))
                    .map(event -> "event: " + event.path("type").asString() + "\ndata: " + Json.write(event) + "\n\n")
                    .collect(Collectors.joining());
            byte[] bytes = events.getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
            exchange.getResponseHeaders().add("Connection", "close");
            exchange.sendResponseHeaders(200, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }
}
