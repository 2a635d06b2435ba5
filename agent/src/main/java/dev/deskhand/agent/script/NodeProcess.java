package dev.deskhand.agent.script;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.rpc.LineReader;
import dev.deskhand.core.rpc.PendingRequests;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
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

    private final ChildProcess child;
    private final PendingRequests<JsonNode> calls = new PendingRequests<>();
    private final Map<Long, Consumer<JsonNode>> hosts = new ConcurrentHashMap<>();
    private Environment environment;
    private volatile boolean ended;

    NodeProcess(ChildProcess child, Environment environment) {
        this.child = child;
        this.environment = environment;
        Thread.ofPlatform().daemon().name("node-" + child.pid()).start(this::read);
    }

    boolean ended() {
        return ended;
    }

    /** The result, or a {@code script_error} or {@code timeout} failure whose reason says what the module did. */
    JsonNode call(ObjectNode request, Caller caller, Duration limit, Cancellation cancel, Consumer<JsonNode> host) {
        var call = calls.open();
        hosts.put(call.id(), host);
        Deadline deadline = Deadline.after(limit.plus(SLACK), cancel);
        try {
            send(request.put("id", call.id()).put("limit", limit.toMillis()), caller.environment());
            if (!deadline.completes(call.reply())) {
                ended = true;
                close();
                throw UserModule.failed("Node stopped answering");
            }
            return call.await(deadline, "running a module");
        } finally {
            call.reply().cancel(false);
            hosts.remove(call.id());
        }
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
            calls.close(UserModule.failed(("Node ended " + child.lastErrors(3)).strip()));
        }
    }

    private void take(String line) {
        if (!line.startsWith(MARK)) {
            LOG.info("{}", Texts.cut(line, 2000));
            return;
        }
        try {
            take(Json.parse(line.substring(MARK.length())));
        } catch (JacksonException _) {
            LOG.warn("A module's answer cannot be read");
        }
    }

    /** Takes one message of {@code runner.js}. */
    private void take(JsonNode message) {
        long id = message.path("id").asLong(0);
        if (message.has("log")) {
            LOG.atLevel(Level.valueOf(message.path("log").asString().toUpperCase(Locale.ROOT)))
                    .log(
                            "{}: {}",
                            message.path("file").asString(""),
                            Texts.cut(message.path("text").asString(), 2000));
        } else if (message.has("question")) {
            Thread.startVirtualThread(() -> answer(message));
        } else if (message.path("timedOut").asBoolean(false)) {
            calls.fail(id, new Failure(Code.TIMEOUT, message.path("error").asString(), "correct the module"));
        } else if (message.path("threw").asBoolean(false)) {
            calls.fail(id, UserModule.thrown(message.path("error").asString()));
        } else if (message.has("error")) {
            calls.fail(id, UserModule.failed(message.path("error").asString()));
        } else {
            calls.complete(id, message.path("result"));
        }
    }

    /** A module asks for something while the call {@code during} runs. */
    private void answer(JsonNode question) {
        ObjectNode answer =
                question.asObject().deepCopy().retain("file", "question").put("op", "answer");
        try {
            hosts.getOrDefault(question.path("during").asLong(0), UserModule.NO_HOST)
                    .accept(question);
        } catch (Failure failure) {
            answer.put("error", failure.reason());
        }
        send(answer, null);
    }
}
