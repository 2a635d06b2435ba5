package dev.deskhand.app.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpServer;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.Arguments;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A model on loopback that speaks both protocols and answers from a script. */
public final class JudgeModel implements AutoCloseable {
    /** What it was sent. */
    public record Question(String path, String key, JsonNode body) {}

    private final HttpServer server;
    private final List<Question> questions = new CopyOnWriteArrayList<>();
    private final List<UnaryOperator<String>> script = new CopyOnWriteArrayList<>();

    public JudgeModel() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(Thread::startVirtualThread);
        server.createContext("/", exchange -> {
            try (exchange) {
                JsonNode body = Json.MAPPER.readTree(exchange.getRequestBody());
                var headers = exchange.getRequestHeaders();
                String key = requireNonNullElse(
                        headers.getFirst("x-api-key"), requireNonNullElse(headers.getFirst("Authorization"), ""));
                String path = exchange.getRequestURI().getPath();
                questions.add(new Question(path, key, body));
                exchange.sendResponseHeaders(script.isEmpty() ? 401 : 200, 0);
                String form = script.isEmpty()
                        ? "{error: {message: %s}}"
                        : path.endsWith("/messages")
                                ? "{content: [{type: 'text', text: %s}]}"
                                : "{choices: [{message: {content: %s}}]}";
                String text = script.isEmpty()
                        ? "Wrong key " + key
                        : script.removeFirst()
                                .apply(body.path("messages")
                                        .findValuesAsString("content")
                                        .getLast());
                exchange.getResponseBody()
                        .write(Arguments.of(form, text).toString().getBytes(UTF_8));
            }
        });
        server.start();
    }

    /** The answer that picks an operation and, after it, the start of a line of the tree. */
    public static String answer(String prompt, String choice, double confidence) {
        String[] parts = choice.split(" ", 2);
        Matcher line = Pattern.compile("\\[ref=(\\w+)] " + Pattern.quote(parts[parts.length - 1]))
                .matcher(prompt);
        return "```json\n"
                + Arguments.of(
                        "{operation: %s, target: %s, confidence: %s, complete: 0.9}",
                        parts[0], line.find() ? line.group(1) : "", confidence)
                + "\n```";
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
    }

    public List<Question> questions() {
        return questions;
    }

    /** Starts afresh. Once the script has run out, it refuses the key. */
    public JudgeModel choosing(String... choices) {
        questions.clear();
        script.clear();
        Stream.of(choices).forEach(choice -> then(prompt -> answer(prompt, choice, 0.9)));
        return this;
    }

    public JudgeModel then(UnaryOperator<String> answer) {
        script.add(answer);
        return this;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
