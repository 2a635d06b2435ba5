package dev.deskhand.app.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.Arguments;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A model on loopback that speaks the Responses API. Its script turns each request into one output item. */
final class MockModel implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Queue<UnaryOperator<JsonNode>> script;

    MockModel(List<UnaryOperator<JsonNode>> turns) throws IOException {
        script = new ConcurrentLinkedQueue<>(turns);
        server.createContext("/v1/responses", this::answer);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            JsonNode item = script.remove()
                    .apply(Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes()));
            String events = Stream.of(
                            Arguments.of("{type: 'response.created', response: {id: 'r'}}"),
                            Arguments.of("{type: 'response.output_item.done', item: %s}", item),
                            Arguments.of(
                                    "{type: 'response.completed', response: {id: 'r', usage: {input_tokens: 1, output_tokens: 1, total_tokens: 2}}}"))
                    .map(event -> "event: " + event.path("type").asString() + "\ndata: " + Json.write(event) + "\n\n")
                    .collect(Collectors.joining());
            exchange.getResponseHeaders().add("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(events.getBytes(UTF_8));
        }
    }
}
