package dev.deskhand.testkit.iii;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.testkit.SourceTree;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A child that takes numbered requests and answers them, one JSON object a line. */
final class JsonLinesChild implements AutoCloseable {
    private final ChildProcess child;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, CompletableFuture<JsonNode>> pending = new ConcurrentHashMap<>();

    /** {@code unasked} takes the lines that answer no request, each on a thread of its own. */
    JsonLinesChild(ChildProcess child, BiConsumer<JsonLinesChild, JsonNode> unasked) {
        this.child = child;
        Thread.ofPlatform().daemon().start(() -> read(unasked));
    }

    static String script(String name) {
        return SourceTree.root()
                .resolve("testkit/src/main/resources/dev/deskhand/testkit/iii")
                .resolve(name)
                .toString();
    }

    synchronized CompletableFuture<JsonNode> send(ObjectNode request) {
        var reply = new CompletableFuture<JsonNode>();
        long id = ids.incrementAndGet();
        pending.put(id, reply);
        try {
            child.input().write((Json.write(request.put("id", id)) + "\n").getBytes(UTF_8));
            child.input().flush();
        } catch (IOException e) {
            reply.completeExceptionally(new IllegalStateException("it has ended: " + child.lastErrors(10), e));
        }
        return reply;
    }

    @Override
    public void close() {
        child.close();
    }

    private void read(BiConsumer<JsonLinesChild, JsonNode> unasked) {
        try (var lines = new BufferedReader(new InputStreamReader(child.output(), UTF_8))) {
            for (String text = lines.readLine(); text != null; text = lines.readLine()) {
                JsonNode line = text.startsWith("{") ? Json.parse(text) : Json.object();
                CompletableFuture<JsonNode> waiting =
                        pending.remove(line.path("id").asLong(0));
                if (waiting != null) {
                    waiting.complete(line);
                } else if (!line.isEmpty()) {
                    Thread.startVirtualThread(() -> unasked.accept(this, line));
                }
            }
        } catch (IOException _) {
            // It was ended.
        } finally {
            pending.values()
                    .forEach(reply -> reply.completeExceptionally(
                            new IllegalStateException("it has ended: " + child.lastErrors(10))));
        }
    }
}
