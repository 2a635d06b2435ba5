package dev.deskhand.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.app.runtime.Installation;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.server.hosts.HostConnection;
import dev.deskhand.server.mcp.McpStdioTransport;
import dev.deskhand.server.relay.RelayClient;
import dev.deskhand.server.relay.RuntimeConnector;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * {@code deskhand hook HOST}: carries a host's events to the shared runtime. Hosts run it for each event, so it skips
 * the command-line parser. It exits with 2, which a host takes for a veto, only for a call that a role's policy could
 * not be asked about.
 */
public record HookRelay(String host, CallerLimits limits) {
    private static final int FAILED = 1;
    private static final int VETO = 2;
    private static final Duration PULSE = Duration.ofSeconds(5);
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final Duration PATIENCE_WHEN_STUCK = Duration.ofSeconds(1);
    private static final Duration STUCK_FOR = Duration.ofMinutes(1);

    /** The command, if the arguments are plainly it. */
    public static Optional<HookRelay> recognise(List<String> arguments) {
        if (arguments.size() < 2 || !arguments.getFirst().equals("hook") || !HostConnection.knows(arguments.get(1))) {
            return Optional.empty();
        }
        return CallerLimits.recognise(arguments.subList(2, arguments.size()))
                .map(limits -> new HookRelay(arguments.get(1), limits));
    }

    /** Returns the exit code. */
    public int run(Terminal terminal) {
        RuntimeConnector connector =
                Installation.connector(terminal.environment()).forHost(host);
        byte[] input = {};
        try {
            Caller caller = callerAt(terminal);
            if (HostConnection.ADAPTED.contains(host)) {
                new ParentProcessWatch().await(new RelayClient(connector, caller, terminal.out()).start(terminal.in()));
            } else {
                input = oneLine(terminal.in());
                byte[] output = answer(input, caller, connector);
                terminal.out().write(new String(output, UTF_8).strip().equals("{}") ? new byte[0] : output);
                terminal.out().flush();
            }
            return 0;
        } catch (Failure failure) {
            terminal.err().println("Error: " + failure.getMessage());
        } catch (IOException e) {
            terminal.err().println("Error: the hook's input cannot be read: " + e.getMessage());
        }
        return limits.role() != null && HostConnection.asksForVerdict(new String(input, UTF_8)) ? VETO : FAILED;
    }

    /** Answers the one request on standard input without the shared runtime. */
    int runAlone(Terminal terminal) throws IOException {
        terminal.out().write(StandaloneHook.answer(host, callerAt(terminal), oneLine(terminal.in())));
        terminal.out().flush();
        return 0;
    }

    private Caller callerAt(Terminal terminal) {
        String id = "hook-".concat(Long.toString(ProcessHandle.current().pid()));
        return limits.on(Caller.of(
                        id, terminal.directory(), terminal.environment().with("DESKHAND_HOST", host)))
                .over(Caller.Attachment.RELAYED);
    }

    private byte[] answer(byte[] input, Caller caller, RuntimeConnector connector) throws IOException {
        if (input.length > McpStdioTransport.MAX_LINE_BYTES) {
            throw Failure.invalid("the hook's input is larger than 16 MiB", "send less at a time");
        }
        try {
            var output = new ByteArrayOutputStream();
            RelayClient relay = inTime(connector, () -> new RelayClient(connector, caller, output));
            awaitWhileAlive(relay.start(new ByteArrayInputStream(input)), connector);
            if (output.size() == 0) {
                throw RuntimeConnector.unavailable(
                        "gave this hook no answer", "see " + connector.files().log());
            }
            return output.toByteArray();
        } catch (Failure unavailable) {
            if (!HostConnection.asksForVerdict(new String(input, UTF_8))) {
                throw unavailable;
            }
            return StandaloneHook.answer(host, caller, input);
        }
    }

    /** In JSON a line break can only be space between values. */
    private static byte[] oneLine(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(McpStdioTransport.MAX_LINE_BYTES + 1);
        in.transferTo(OutputStream.nullOutputStream());
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = bytes[i] == '\n' ? (byte) ' ' : bytes[i];
        }
        return bytes;
    }

    /** An event may rightly take minutes, so what is timed is whether the runtime still answers at all. */
    private static void awaitWhileAlive(CompletableFuture<?> answered, RuntimeConnector connector) throws IOException {
        while (!Deadline.after(PULSE).completes(answered)) {
            var _ = inTime(connector, connector::status);
        }
    }

    /** A runtime that is stuck costs one event the full wait, and the following ones a second each. */
    private static <T> T inTime(RuntimeConnector connector, Supplier<T> exchange) throws IOException {
        File mark = connector.files().folder().resolve("stuck").toFile();
        boolean stuck = System.currentTimeMillis() - mark.lastModified() < STUCK_FOR.toMillis();
        var outcome = new CompletableFuture<T>();
        Thread.ofPlatform().daemon().start(() -> {
            try {
                outcome.complete(exchange.get());
            } catch (RuntimeException e) {
                outcome.completeExceptionally(e);
            }
        });
        Deadline deadline = Deadline.after(stuck ? PATIENCE_WHEN_STUCK : PATIENCE);
        if (!deadline.completes(outcome)) {
            Files.writeString(mark.toPath(), "The runtime did not answer a hook.\n");
            throw RuntimeConnector.unavailable(
                    "does not answer, so this hook was skipped",
                    "see " + connector.files().log());
        } else if (stuck) {
            Files.deleteIfExists(mark.toPath());
        }
        return deadline.await(outcome, "reaching the shared runtime");
    }
}
