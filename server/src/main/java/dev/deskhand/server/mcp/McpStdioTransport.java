package dev.deskhand.server.mcp;

import dev.deskhand.core.rpc.LineReader;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/** Carries a session over a pair of streams, one message to a line, as MCP does on stdio. */
public final class McpStdioTransport {
    /** The longest request. */
    public static final int MAX_LINE_BYTES = 16 << 20;

    private final McpSession session;
    private final LineReader in;
    private final OutputStream out;
    private final Set<CompletableFuture<?>> unanswered = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();

    public McpStdioTransport(McpSession session, InputStream in, OutputStream out) {
        this.session = session;
        this.in = new LineReader(in, MAX_LINE_BYTES);
        this.out = new BufferedOutputStream(out, 1 << 16);
    }

    /** Completes when the input has ended and every request is answered, or as soon as the client stops listening. */
    public CompletableFuture<?> start() {
        Thread.ofPlatform().daemon().name("mcp-input").start(this::read);
        return finished;
    }

    private void read() {
        try {
            for (var line = in.next(); line.isPresent(); line = in.next()) {
                take(line.get());
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(McpStdioTransport.class).debug("The client's input broke off", e);
        } finally {
            var _ = CompletableFuture.allOf(unanswered.toArray(CompletableFuture<?>[]::new))
                    .whenComplete((_, _) -> finished.complete(true));
        }
    }

    private void take(LineReader.Line line) {
        CompletableFuture<?> answered =
                session.receive(line, this::send).thenAccept(reply -> reply.ifPresent(this::send));
        unanswered.add(answered);
        var _ = answered.whenComplete((_, _) -> unanswered.remove(answered));
    }

    private synchronized void send(McpMessage message) {
        try {
            message.writeTo(out);
            out.write('\n');
            out.flush();
        } catch (IOException | JacksonException e) {
            LoggerFactory.getLogger(McpStdioTransport.class).debug("The client has stopped listening", e);
            finished.complete(true);
        }
    }
}
