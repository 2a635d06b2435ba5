package dev.deskhand.agent.script;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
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
    private final Map<Long, Consumer<UserModule.HostAction>> hosts = new ConcurrentHashMap<>();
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
        return calls.isEmpty() ? Duration.ofNanos(System.nanoTime() - usedNanos) : Duration.ZERO;
    }

    /** The result, or a {@code script_error} or {@code timeout} failure whose reason says what the module did. */
    JsonNode call(
            ObjectNode request,
            Caller caller,
            Duration limit,
            Cancellation cancel,
            Consumer<UserModule.HostAction> host) {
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
            usedNanos = System.nanoTime();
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
            switch (NodeMessage.decode(Json.parse(line.substring(MARK.length())))) {
                case NodeMessage.Log(Level level, String file, String text) ->
                    LOG.atLevel(level).log("{}: {}", file, Texts.cut(text, 2000));
                case NodeMessage.Question question -> Thread.ofVirtual().start(() -> answer(question));
                case NodeMessage.Returned(long id, JsonNode value) -> calls.complete(id, value);
                case NodeMessage.Failed(long id, Failure why) -> calls.fail(id, why);
            }
        } catch (JacksonException _) {
            LOG.warn("A module's answer cannot be read");
        }
    }

    private void answer(NodeMessage.Question question) {
        ObjectNode answer =
                Json.object().put("op", "answer").put("file", question.file()).put("question", question.number());
        try {
            hosts.getOrDefault(question.during(), UserModule.NO_HOST).accept(question.action());
        } catch (Failure failure) {
            answer.put("error", failure.reason());
        }
        send(answer, null);
    }
}
