package dev.deskhand.server.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.agent.dispatch.HostEventDispatcher;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.collection.SharedPool;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.rpc.LineReader;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.toolbox.ToolCatalogue;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.server.callers.DetachedCallers;
import dev.deskhand.server.hosts.HostConnection;
import dev.deskhand.server.mcp.McpMessage;
import dev.deskhand.server.mcp.McpSession;
import dev.deskhand.server.mcp.McpStdioTransport;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** The runtime's end of the socket. Holding it is what makes a process the user's one shared runtime. */
public final class RelayServer implements AutoCloseable {
    private static final Duration GREETING_TIME = Duration.ofSeconds(10);

    /**
     * What the socket serves.
     *
     * @param status describes the runtime, and may wait until it has started
     * @param stop asks the process to end
     */
    public record Services(
            BuildVersion build,
            Toolbox toolbox,
            DetachedCallers callers,
            Supplier<HostEventDispatcher> dispatcher,
            Supplier<RuntimeStatus> status,
            Runnable stop) {}

    private final RuntimeFiles files;
    private final FileChannel lock;
    private final ServerSocketChannel socket;
    private final Set<RelayChannel> channels = ConcurrentHashMap.newKeySet();

    private RelayServer(RuntimeFiles files, FileChannel lock) throws IOException {
        this.files = files;
        this.lock = lock;
        lock.truncate(0).write(ByteBuffer.wrap((ProcessHandle.current().pid() + "\n").getBytes(UTF_8)));
        Files.deleteIfExists(files.socket());
        socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(files.address(), 1024);
    }

    /** Binds the socket, or gives nothing if another process is the runtime. */
    public static Optional<RelayServer> claim(RuntimeFiles files) {
        try {
            files.prepare();
            FileChannel lock = PrivateFiles.open(files.ownerLock(), StandardOpenOption.CREATE);
            if (lock.tryLock() == null) {
                lock.close();
                return Optional.empty();
            }
            return Optional.of(new RelayServer(files, lock));
        } catch (IOException e) {
            throw RuntimeConnector.unusable(files, e);
        }
    }

    public void serve(Services services) {
        Thread.ofVirtual().name("relays").start(() -> {
            while (socket.isOpen()) {
                try {
                    var channel = new RelayChannel(socket.accept());
                    channels.add(channel);
                    Thread.ofVirtual().name("relay").start(() -> attend(channel, services));
                } catch (IOException e) {
                    LoggerFactory.getLogger(RelayServer.class).debug("No client could be taken", e);
                    Deadline.pause(Duration.ofMillis(50));
                }
            }
        });
    }

    /** False once somebody has removed the socket's file, after which no client can find this runtime. */
    public boolean reachable() {
        return Files.exists(files.socket());
    }

    /** Hangs up on every client. The process stays the runtime until {@link #close}, so no successor starts early. */
    public void hangUp() {
        try {
            socket.close();
        } catch (IOException _) {
            // It takes no more clients either way.
        }
        channels.forEach(RelayChannel::close);
    }

    @Override
    public void close() {
        hangUp();
        try {
            lock.close();
        } catch (IOException _) {
            // The end of the process frees it.
        }
    }

    private void attend(RelayChannel channel, Services services) {
        try (channel) {
            GreetingFields greeting = channel.readGreeting(GREETING_TIME);
            GreetingFields answer = new GreetingFields()
                    .with("pid", ProcessHandle.current().pid())
                    .with(RelayGreeting.STATE, RelayGreeting.READY);
            if (greeting.text(RelayGreeting.WANTS).equals(RelayGreeting.STOP)
                    || RelayGreeting.buildIn(greeting).newerThan(services.build())) {
                channel.greet(answer.with(RelayGreeting.STATE, RelayGreeting.LEAVING));
                services.stop().run();
            } else if (greeting.text(RelayGreeting.WANTS).equals(RelayGreeting.STATUS)) {
                channel.greet(services.status().get().into(answer));
            } else {
                admit(channel, greeting, services, answer);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(RelayServer.class).debug("A client has left", e);
        } finally {
            channels.remove(channel);
        }
    }

    private static void admit(RelayChannel channel, GreetingFields greeting, Services services, GreetingFields answer)
            throws IOException {
        try {
            Caller caller = RelayGreeting.callerIn(greeting);
            String host = greeting.text(RelayGreeting.HOST);
            if (host.isEmpty()) {
                serveTools(channel, caller, services, answer);
            } else {
                Consumer<byte[]> requests = request -> send(channel, RelayChannel.UNNUMBERED, request);
                HostEventDispatcher dispatcher = services.dispatcher().get();
                serveHost(channel, HostConnection.open(host, caller, services.toolbox(), dispatcher, requests), answer);
            }
        } catch (Failure | IllegalArgumentException why) {
            channel.greet(answer.with(RelayGreeting.STATE, RelayGreeting.REFUSED)
                    .with("reason", why instanceof Failure f ? f.reason() : String.valueOf(why.getMessage())));
        }
    }

    private static void serveTools(RelayChannel channel, Caller caller, Services services, GreetingFields answer)
            throws IOException {
        var lease = connect(caller, services);
        boolean connected = caller.attachment().connected();
        String version = services.build().version();
        McpSession session =
                connected ? McpSession.followingRoots(lease.value(), version) : new McpSession(lease.value(), version);
        try (lease) {
            // A single call has no use for the others' families, and its own error says why its family is off.
            ToolCatalogue catalogue = lease.value().catalogue();
            boolean single = lease.value().caller().attachment() == Caller.Attachment.DETACHED;
            String notices = String.join("\n", single ? catalogue.warnings() : catalogue.notices());
            channel.greet(answer.with("notices", notices.replace('\0', ' ')));
            while (true) {
                take(channel.read(McpStdioTransport.MAX_LINE_BYTES + 1), channel, session);
            }
        } finally {
            session.cancelAll();
            if (connected) {
                session.close();
            }
        }
    }

    private static SharedPool.Lease<ToolConnection> connect(Caller caller, Services services) {
        if (!caller.attachment().connected()) {
            return services.callers().lease(caller);
        }
        ToolConnection connection = services.toolbox().connect(caller);
        return new SharedPool.Lease<>(connection, connection::close);
    }

    private static void take(RelayChannel.Frame frame, RelayChannel channel, McpSession session) throws IOException {
        var line = new LineReader(new ByteArrayInputStream(frame.bytes()), McpStdioTransport.MAX_LINE_BYTES).next();
        if (line.isEmpty()) {
            channel.write(frame.number(), new byte[0]);
            return;
        }
        var _ = session.receive(line.get(), notice -> send(channel, RelayChannel.UNNUMBERED, notice.toBytes()))
                .thenApply(reply -> reply.map(McpMessage::toBytes).orElse(new byte[0]))
                .thenAccept(reply -> send(channel, frame.number(), reply));
    }

    private static void serveHost(RelayChannel channel, HostConnection host, GreetingFields answer) throws IOException {
        try (host) {
            channel.greet(answer);
            while (true) {
                RelayChannel.Frame frame = channel.read(McpStdioTransport.MAX_LINE_BYTES + 1);
                var _ = host.receive(new String(frame.bytes(), UTF_8))
                        .thenAccept(reply -> send(channel, frame.number(), reply));
            }
        }
    }

    private static void send(RelayChannel channel, int number, byte[] bytes) {
        try {
            channel.write(number, bytes);
        } catch (IOException _) {
            channel.close();
        }
    }
}
