package dev.deskhand.server.relay;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.rpc.PendingRequests;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.server.mcp.McpFailureReplies;
import dev.deskhand.server.mcp.McpStdioTransport;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Carries one MCP client's lines to the shared runtime and back. If the runtime goes, each request in flight is answered
 * with {@code effect_unknown} and never sent again; the next line starts a new runtime.
 */
public final class RelayClient {
    private static final int MAX_REPLY_BYTES = Integer.MAX_VALUE - 16;
    private static final Duration PULSE = Duration.ofSeconds(5);
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    /** One connection, and the lines that are in flight on it. */
    private record RuntimeConnection(RelayChannel channel, PendingRequests<byte[]> inFlight) {}

    private final RuntimeConnector connector;
    private final Caller caller;
    private final OutputStream out;
    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();

    /** The lines not yet answered, and one more while input may still come. */
    private final AtomicInteger open = new AtomicInteger(1);

    private final List<String> notices;
    private volatile RuntimeConnection connection;
    private int numbers;

    /** Connects, or throws {@code runtime_unavailable}. */
    public RelayClient(RuntimeConnector connector, Caller caller, OutputStream out) {
        this.connector = connector;
        this.caller = caller;
        this.out = new BufferedOutputStream(out, 1 << 16);
        RuntimeConnector.Greeted greeted = connector.connect(caller);
        String said = greeted.answer().text("notices");
        notices = said.isEmpty() ? List.of() : List.of(said.split("\n"));
        connection = new RuntimeConnection(greeted.channel(), new PendingRequests<>());
    }

    /** What the runtime has to say about this caller's configuration. */
    public List<String> notices() {
        return notices;
    }

    /** Completes when the input has ended and every line is answered, or as soon as the client stops listening. */
    public CompletableFuture<?> start(InputStream in) {
        listen(connection);
        Thread.ofPlatform().daemon().name("relay-input").start(() -> pump(in));
        // A hook's command and an adapter keep their own watch.
        if (connector.host().isEmpty()) {
            Thread.ofPlatform().daemon().name("relay-pulse").start(this::watchPulse);
        }
        // A thread that is still reading would hold up the end of the process by 300 ms.
        return finished.thenRun(() -> connection.channel().close());
    }

    /** A call may rightly take minutes, so what is timed is whether the runtime still answers at all. */
    private void watchPulse() {
        while (!Deadline.after(PULSE).completes(finished)) {
            RuntimeConnection watched = connection;
            if (watched.inFlight().isEmpty() || answers()) {
                continue;
            }
            watched.inFlight()
                    .close(new Failure(
                            Code.EFFECT_UNKNOWN,
                            "the shared runtime has stopped answering, and this request may yet take effect",
                            "ask the user to end the process whose id is in "
                                    + connector.files().ownerLock()));
            watched.channel().close();
        }
    }

    private boolean answers() {
        var status =
                CompletableFuture.supplyAsync(() -> Failure.tolerating(connector::status), Thread::startVirtualThread);
        return Deadline.after(PATIENCE).completes(status);
    }

    /** Of a line that is too long, one byte more than the limit is sent, so that the runtime refuses it. */
    private void pump(InputStream in) {
        var line = new ByteArrayOutputStream();
        byte[] chunk = new byte[1 << 16];
        try {
            for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                for (int start = 0, end = 0; start < count; start = ++end) {
                    while (end < count && chunk[end] != '\n') {
                        end++;
                    }
                    line.write(chunk, start, Math.min(end - start, McpStdioTransport.MAX_LINE_BYTES + 1 - line.size()));
                    if (end < count) {
                        forward(line.toByteArray());
                        line.reset();
                    }
                }
            }
            forward(line.toByteArray());
        } catch (IOException _) {
            // The same as the end of the input.
        } finally {
            settle();
        }
    }

    private void forward(byte[] line) {
        if (line.length == 0) {
            return;
        }
        open.incrementAndGet();
        numbers = numbers % Integer.MAX_VALUE + 1;
        try {
            if (!handOver(line)) {
                connection = new RuntimeConnection(connector.connect(caller).channel(), new PendingRequests<>());
                listen(connection);
                if (!handOver(line)) {
                    throw RuntimeConnector.unavailable(
                            "ended as it started", "see " + connector.files().log());
                }
            }
        } catch (Failure unavailable) {
            answerInstead(line, unavailable);
        }
    }

    /** False only if the runtime cannot have had the whole line, and nobody has answered it. */
    private boolean handOver(byte[] line) {
        CompletableFuture<byte[]> reply = connection.inFlight().open(numbers).reply();
        if (reply.isDone()) {
            return false;
        }
        var _ = reply.whenComplete((bytes, problem) -> {
            if (problem == null) {
                deliver(bytes);
                settle();
            } else if (problem instanceof Failure lost) {
                answerInstead(line, lost);
            }
        });
        try {
            connection.channel().write(numbers, line);
            return true;
        } catch (IOException _) {
            return !reply.cancel(false);
        }
    }

    private void listen(RuntimeConnection heard) {
        Thread.ofPlatform().daemon().name("relay-output").start(() -> {
            try (RelayChannel channel = heard.channel()) {
                while (true) {
                    RelayChannel.Frame frame = channel.read(MAX_REPLY_BYTES);
                    if (!heard.inFlight().complete(frame.number(), frame.bytes())) {
                        deliver(frame.bytes());
                    }
                }
            } catch (IOException _) {
                heard.inFlight()
                        .close(new Failure(
                                Code.EFFECT_UNKNOWN,
                                "the shared runtime ended during this request, which may or may not have taken effect",
                                "check the state before repeating it"));
            }
        });
    }

    private void answerInstead(byte[] line, Failure why) {
        McpFailureReplies.reply(line, why).ifPresent(this::deliver);
        settle();
    }

    private synchronized void deliver(byte[] message) {
        try {
            if (message.length > 0) {
                out.write(message);
                out.write('\n');
                out.flush();
            }
        } catch (IOException _) {
            finished.complete(true);
        }
    }

    private void settle() {
        if (open.decrementAndGet() == 0) {
            finished.complete(true);
        }
    }
}
