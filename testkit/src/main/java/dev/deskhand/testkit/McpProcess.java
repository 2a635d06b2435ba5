package dev.deskhand.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.time.Cancellation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/** An MCP server on stdio, ours or a peer's, with a plain client around it. */
public final class McpProcess implements ToolClient, AutoCloseable {
    private final ChildProcess child;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, CompletableFuture<byte[]>> pending = new ConcurrentHashMap<>();
    private final List<String> otherLines = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Boolean> outputEnded = new CompletableFuture<>();

    /** Wraps a server without greeting it. */
    public McpProcess(ChildProcess child) {
        this.child = child;
        Thread.ofPlatform().daemon().start(this::readReplies);
    }

    /** Starts {@code ./deskhand mcp} with the flags and greets it. */
    public static McpProcess deskhand(ScratchUser scratch, Environment environment, String... flags) {
        String[] command = Stream.concat(Stream.of(SourceTree.launcher().toString(), "mcp"), Stream.of(flags))
                .toArray(String[]::new);
        var server = new McpProcess(scratch.start(environment, command));
        server.initialize();
        return server;
    }

    public ChildProcess child() {
        return child;
    }

    /** Greets the server and returns its answer's result. */
    public JsonNode initialize() {
        JsonNode result = request(
                        "initialize",
                        TestArguments.of(
                                "{protocolVersion: '2025-06-18', capabilities: {}, clientInfo: {name: 'test', version: '1'}}"))
                .required("result");
        send("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}");
        return result;
    }

    /** The whole reply to a request. */
    public JsonNode request(String method, JsonNode params) {
        return Json.MAPPER.readTree(exchange(method, params).join());
    }

    /** The reply's bytes as soon as the last has arrived, so that a benchmark times no parsing. */
    public CompletableFuture<byte[]> exchange(String method, JsonNode params) {
        return exchange(ids.incrementAndGet(), method, params);
    }

    public JsonNode tools() {
        return request("tools/list", Json.object()).required("result").required("tools");
    }

    @Override
    public CompletableFuture<ToolReply> submit(String tool, JsonNode arguments, Cancellation cancellation) {
        long id = ids.incrementAndGet();
        var reply = exchange(id, "tools/call", Json.object().put("name", tool).set("arguments", arguments));
        var _ = cancellation.onCancel(() -> send(Json.write(
                TestArguments.of("{jsonrpc: '2.0', method: 'notifications/cancelled', params: {requestId: %s}}", id))));
        return reply.thenApply(
                bytes -> ToolReply.ofMcp(Json.MAPPER.readTree(bytes).required("result")));
    }

    /** The lines that answered no request of this client's: notifications, and replies to lines sent raw. */
    public List<String> otherLines() {
        return List.copyOf(otherLines);
    }

    public void send(String line) {
        send((line + "\n").getBytes(UTF_8));
    }

    public synchronized void send(byte[] bytes) {
        try {
            child.input().write(bytes);
            child.input().flush();
        } catch (IOException e) {
            throw new UncheckedIOException("the server has gone: " + child.lastErrors(10), e);
        }
    }

    /** Closes the server's input, reads all that it still says, and returns its exit code. */
    public int finish() {
        try {
            child.input().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        outputEnded.join();
        return child.exit().join();
    }

    @Override
    public void close() {
        child.close();
    }

    private CompletableFuture<byte[]> exchange(long id, String method, JsonNode params) {
        var reply = new CompletableFuture<byte[]>();
        pending.put(id, reply);
        if (outputEnded.isDone()) {
            failPending();
        }
        send(Json.write(Json.object()
                .put("jsonrpc", "2.0")
                .put("id", id)
                .put("method", method)
                .set("params", params)));
        return reply;
    }

    private void readReplies() {
        var line = new ByteArrayOutputStream();
        byte[] chunk = new byte[1 << 16];
        try (InputStream in = child.output()) {
            for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                var text = new String(chunk, 0, count, ISO_8859_1);
                int start = 0;
                for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
                    line.write(chunk, start, end - start);
                    deliver(line.toByteArray());
                    line.reset();
                    start = end + 1;
                }
                line.write(chunk, start, count - start);
            }
        } catch (IOException _) {
            // The server was ended.
        } finally {
            outputEnded.complete(true);
            failPending();
        }
    }

    private void failPending() {
        pending.values()
                .forEach(reply ->
                        reply.completeExceptionally(new AssertionError("the server ended: " + child.lastErrors(10))));
    }

    private void deliver(byte[] line) {
        CompletableFuture<byte[]> waiting = pending.remove(idOf(line));
        if (waiting == null) {
            otherLines.add(new String(line, UTF_8));
        } else {
            waiting.complete(line);
        }
    }

    private static long idOf(byte[] line) {
        try (JsonParser parser = Json.MAPPER.createParser(line)) {
            parser.nextToken();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                if (parser.nextToken() == JsonToken.VALUE_NUMBER_INT && name.equals("id")) {
                    return parser.getLongValue();
                }
                parser.skipChildren();
            }
        } catch (JacksonException _) {
            // Kept among the other lines, where a test can see it.
        }
        return -1;
    }
}
