package dev.deskhand.agent.script;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.rpc.LineReader;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One Node child, and the calls that wait for it. */
final class NodeProcess implements AutoCloseable {
    private static final String MARK = "@deskhand ";
    private static final int MAX_LINE_BYTES = 64 << 20;
    /** Node keeps each call's time limit. This much more covers its start, and a Node that is itself stuck. */
    private static final Duration SLACK = Duration.ofSeconds(10);

    private static final Logger LOG = LoggerFactory.getLogger("modules");

    private record Waiting(CompletableFuture<JsonNode> reply, UserModule.Requests requests) {}

    private final ChildProcess child;
    private final Map<Long, Waiting> waiting = new ConcurrentHashMap<>();
    private final AtomicLong ids = new AtomicLong();
    private Environment environment;
    private volatile boolean ended;
    private volatile long usedNanos = System.nanoTime();

    NodeProcess(ChildProcess child, Environment environment) {
        this.child = child;
        this.environment = environment;
        Thread.ofPlatform().daemon().name("node-" + child.pid()).start(this::read);
    }

    boolean ended() {
        return ended;
    }

    Duration unusedFor() {
        return waiting.isEmpty() ? Duration.ofNanos(System.nanoTime() - usedNanos) : Duration.ZERO;
    }

    /** The result, or a {@code script_error} or {@code timeout} failure whose reason says what the module did. */
    JsonNode call(
            ObjectNode request, Caller caller, Duration limit, Cancellation cancel, UserModule.Requests requests) {
        long id = ids.incrementAndGet();
        var reply = new CompletableFuture<JsonNode>();
        waiting.put(id, new Waiting(reply, requests));
        try {
            send(request.put("id", id).put("limit", limit.toMillis()), caller.environment());
            if (ended || !Deadline.after(limit.plus(SLACK), cancel).completes(reply)) {
                ended = true;
                close();
                throw UserModule.failed("Node stopped answering");
            }
        } finally {
            waiting.remove(id);
            usedNanos = System.nanoTime();
        }
        JsonNode answer = reply.join();
        if (answer.path("timedOut").asBoolean(false)) {
            throw new Failure(Code.TIMEOUT, answer.path("error").asString(), "correct the module");
        } else if (answer.has("error")) {
            throw UserModule.failed(answer.path("error").asString());
        }
        return answer.path("result");
    }

    @Override
    public void close() {
        child.close();
    }

    private synchronized void send(ObjectNode request, @Nullable Environment wanted) {
        if (wanted != null && !wanted.equals(environment)) {
            environment = wanted;
            request.set("env", Json.tree(wanted.variables()));
        }
        try {
            child.input().write(Json.MAPPER.writeValueAsBytes(request));
            child.input().write('\n');
            child.input().flush();
        } catch (IOException _) {
            // The reader meets the same end, and fails the call.
        }
    }

    private void read() {
        var lines = new LineReader(child.output(), MAX_LINE_BYTES);
        try {
            for (var line = lines.next(); line.isPresent(); line = lines.next()) {
                if (line.get() instanceof LineReader.Line.Text(String text)) {
                    take(text);
                }
            }
        } catch (IOException _) {
            // The pipe closes under the reader when Node ends.
        } finally {
            ended = true;
            JsonNode gone = Json.object().put("error", ("Node ended " + child.lastErrors(3)).strip());
            waiting.values().forEach(call -> call.reply().complete(gone));
        }
    }

    private void take(String line) {
        if (!line.startsWith(MARK)) {
            LOG.info("{}", Texts.cut(line, 2000));
            return;
        }
        JsonNode message;
        try {
            message = Json.parse(line.substring(MARK.length()));
        } catch (JacksonException _) {
            LOG.warn("A module's answer cannot be read");
            return;
        }
        if (message.has("log")) {
            LOG.atLevel(Level.valueOf(message.path("log").asString().toUpperCase(Locale.ROOT)))
                    .log(
                            "{}: {}",
                            message.path("file").asString(),
                            Texts.cut(message.path("text").asString(), 2000));
        } else if (message.has("question")) {
            Thread.ofVirtual().start(() -> answer(message));
        } else {
            Optional.ofNullable(waiting.get(message.path("id").asLong()))
                    .ifPresent(call -> call.reply().complete(message));
        }
    }

    private void answer(JsonNode question) {
        ObjectNode answer = Json.object()
                .put("op", "answer")
                .set("file", question.path("file"))
                .set("question", question.path("question"));
        try {
            Optional.ofNullable(waiting.get(question.path("during").asLong()))
                    .orElseThrow(() -> UserModule.failed("its call is over"))
                    .requests()
                    .serve(question.path("method").asString(), question.path("params"));
        } catch (Failure failure) {
            answer.put("error", failure.reason());
        }
        send(answer, null);
    }
}
