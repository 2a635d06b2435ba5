package dev.deskhand.codex.appserver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.rpc.LineReader;
import dev.deskhand.core.rpc.LineReader.Line;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A child process that reads and writes one JSON object on each line. Neither direction can block its owner. */
public final class JsonLinesProcess implements AutoCloseable {
    /** A page of history can hold many screenshots. */
    public static final int MAX_MESSAGE_BYTES = 64 << 20;

    private static final String END = "";

    private final ChildProcess child;
    private final BlockingQueue<String> unsent = new LinkedBlockingQueue<>();

    public JsonLinesProcess(ChildProcess child) {
        this.child = child;
        Thread.ofPlatform().daemon().name("codex-write-" + child.pid()).start(this::write);
    }

    /**
     * Hands over each message in order, on a thread of its own.
     *
     * @param ended gets, once, a clause that says why no more will come
     */
    public void listen(Consumer<ObjectNode> receiver, Consumer<String> ended) {
        Thread.ofPlatform().daemon().name("codex-read-" + child.pid()).start(() -> ended.accept(read(receiver)));
    }

    public void send(JsonNode message) {
        unsent.add(Json.write(message));
    }

    /** Ends the process and its descendants. Closing its input first lets Codex finish writing its history. */
    @Override
    public void close() {
        List<ProcessHandle> descendants = child.handle().descendants().toList();
        unsent.clear();
        unsent.add(END);
        var _ = Deadline.after(Duration.ofSeconds(1)).completes(child.exit());
        child.close();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    private String read(Consumer<ObjectNode> receiver) {
        var reader = new LineReader(child.output(), MAX_MESSAGE_BYTES);
        try {
            for (Optional<Line> line = reader.next(); line.isPresent(); line = reader.next()) {
                if (line.get() instanceof Line.Unreadable(String why)) {
                    return "sent an unreadable message (" + why + ")";
                } else if (line.get() instanceof Line.Text(String text)
                        && Json.parse(text) instanceof ObjectNode message) {
                    receiver.accept(message);
                } else {
                    return "sent a line that is not a JSON object";
                }
            }
        } catch (JacksonException _) {
            return "sent a line that is not a message of its protocol";
        } catch (IOException _) {
            // The pipe closes under the reader when the process ends.
        } catch (RuntimeException bug) {
            LoggerFactory.getLogger(JsonLinesProcess.class).error("A message of Codex's could not be handled", bug);
            return "sent a message that Deskhand could not handle";
        }
        if (!Deadline.after(Duration.ofSeconds(1)).completes(child.exit())) {
            return "closed its output";
        }
        String errors = child.lastErrors(1);
        return "ended with code " + child.exit().join()
                + (errors.isEmpty() || errors.startsWith("WARNING") ? "" : " (" + Texts.cut(errors, 400) + ")");
    }

    private void write() {
        try (OutputStream input = child.input()) {
            for (String line = unsent.take(); !line.equals(END); line = unsent.take()) {
                input.write((line + "\n").getBytes(UTF_8));
                input.flush();
            }
        } catch (IOException | InterruptedException _) {
            // The reader reports the end of the process.
        }
    }
}
