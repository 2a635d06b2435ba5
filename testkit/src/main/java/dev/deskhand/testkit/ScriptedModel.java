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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A model on loopback that follows a script and keeps what it was sent. A marker in the user's last message chooses
 * the script given to {@link #on}, which each tool result since then moves on one step. Any other request takes the
 * next step given to {@link #script}. With no step left, the model says "ok".
 */
public final class ScriptedModel implements AutoCloseable {
    /** The model that answers at once and off the record, for hosts that want a session's title. */
    public static final String TITLES = "titles";

    /** Turns a request into one reply. It may block. */
    public interface Step {
        Answer answer(Request request);

        record Say(String text) implements Answer {}

        /** The namespace is that of an MCP server in the Responses API, and otherwise empty. */
        record Use(String namespace, String tool, JsonNode arguments) implements Answer {}

        record Fail(int status, String message) implements Answer {}

        /** Begins with this text, and sends nothing more. */
        record Stall(String text) implements Answer {}
    }

    /** One reply, which is also the step that gives it whatever is asked. */
    public sealed interface Answer extends Step {
        @Override
        default Answer answer(Request request) {
            return this;
        }
    }

    /** What the model was sent. The methods read the Responses API. */
    public record Request(String path, String key, JsonNode body) {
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
    private final Map<String, List<Step>> marked = new ConcurrentHashMap<>();
    private final Queue<Step> script = new ConcurrentLinkedQueue<>();
    private final Queue<Request> received = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Answer> closed = new CompletableFuture<>();

    public ScriptedModel() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (String path : List.of("/v1/responses", "/v1/chat/completions", "/v1/messages")) {
            server.createContext(path, this::answer);
        }
        server.setExecutor(Thread::startVirtualThread);
        server.start();
    }

    public static Step say(String text) {
        return new Step.Say(text);
    }

    /** Calls a tool, written as {@code name} or {@code namespace.name}. The arguments are as in {@link TestArguments#of}. */
    public static Step call(String tool, String arguments, Object... values) {
        int dot = tool.indexOf('.');
        return new Step.Use(
                tool.substring(0, Math.max(0, dot)), tool.substring(dot + 1), TestArguments.of(arguments, values));
    }

    /** Runs a command with Codex's tool. */
    public static Step shell(String command) {
        return call("exec_command", "{cmd: %s, login: false}", command);
    }

    /** Submits a worker's outcome. */
    public static Step submit(String outcome, Object data) {
        return call("graph_submit_outcome", "{outcome_id: %s, data: %s}", outcome, data);
    }

    /** Never answers. */
    public Step hang() {
        return _ -> closed.join();
    }

    public ScriptedModel on(String marker, Step... steps) {
        marked.put(marker, List.of(steps));
        return this;
    }

    /** Forgets the earlier requests and steps. */
    public ScriptedModel script(Step... steps) {
        script.clear();
        received.clear();
        script.addAll(List.of(steps));
        return this;
    }

    public List<Request> received() {
        return List.copyOf(received);
    }

    /** The bodies of the requests so far. */
    public List<JsonNode> requests() {
        return received.stream().map(Request::body).toList();
    }

    /** The requests so far whose prompt holds the marker. */
    public List<Request> requests(String marker) {
        return received.stream()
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
        closed.complete(new Step.Say("late"));
    }

    private void answer(HttpExchange exchange) throws IOException {
        var headers = exchange.getRequestHeaders();
        var request = new Request(
                exchange.getRequestURI().getPath(),
                Stream.of("x-api-key", "Authorization")
                        .map(headers::getFirst)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(""),
                Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes()));
        Answer answer = stepFor(request).answer(request);
        ModelReplyEncoder reply = ModelReplyEncoder.of(request, answer);
        exchange.getResponseHeaders().add("Content-Type", reply.type());
        exchange.getResponseHeaders().add("Connection", "close");
        exchange.sendResponseHeaders(reply.status(), 0);
        exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
        exchange.getResponseBody().flush();
        if (!(answer instanceof Step.Stall)) {
            exchange.close();
        }
    }

    /** The step is chosen before the request shows, since a test that sees it may change the script. */
    private Step stepFor(Request request) {
        if (request.body().path("model").asString("").equals(TITLES)) {
            return say("A title");
        }
        String prompt = request.prompt();
        Step step = marked.entrySet().stream()
                .filter(steps -> prompt.contains(steps.getKey()))
                .flatMap(steps ->
                        steps.getValue().stream().skip(request.results().size()))
                .findFirst()
                .orElseGet(() -> requireNonNullElse(script.poll(), say("ok")));
        received.add(request);
        return step;
    }
}
