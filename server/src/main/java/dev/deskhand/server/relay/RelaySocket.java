package dev.deskhand.server.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.agent.steward.Steward;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.rpc.LineReader;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.core.toolbox.Toolbox;
import dev.deskhand.server.callers.Callers;
import dev.deskhand.server.hosts.HostLine;
import dev.deskhand.server.mcp.LineTransport;
import dev.deskhand.server.mcp.McpSession;
import dev.deskhand.server.mcp.Outgoing;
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
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** The runtime's end of the socket. Holding it is what makes a process the user's one shared runtime. */
public final class RelaySocket implements AutoCloseable {
    private static final Duration GREETING_TIME = Duration.ofSeconds(10);

    /**
     * What the socket serves.
     *
     * @param status describes the runtime, and may wait until it has started
     * @param stop asks the process to end
     */
    public record Owner(
            Build build,
            Toolbox toolbox,
            Callers callers,
            Supplier<Steward> steward,
            Supplier<RuntimeStatus> status,
            Runnable stop) {}

    private final RuntimeFiles files;
    private final FileChannel lock;
    private final ServerSocketChannel socket;
    private final Set<Wire> wires = ConcurrentHashMap.newKeySet();

    private RelaySocket(RuntimeFiles files, FileChannel lock) throws IOException {
        this.files = files;
        this.lock = lock;
        lock.truncate(0).write(ByteBuffer.wrap((ProcessHandle.current().pid() + "\n").getBytes(UTF_8)));
        Files.deleteIfExists(files.socket());
        socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(files.address(), 1024);
    }

    /** Binds the socket, or gives nothing if another process is the runtime. */
    public static Optional<RelaySocket> claim(RuntimeFiles files) {
        try {
            files.prepare();
            FileChannel lock = PrivateFiles.open(files.ownerLock(), StandardOpenOption.CREATE);
            if (lock.tryLock() == null) {
                lock.close();
                return Optional.empty();
            }
            return Optional.of(new RelaySocket(files, lock));
        } catch (IOException e) {
            throw Dialer.unusable(files, e);
        }
    }

    public void serve(Owner owner) {
        Thread.ofVirtual().name("relays").start(() -> {
            while (socket.isOpen()) {
                try {
                    var wire = new Wire(socket.accept());
                    wires.add(wire);
                    Thread.ofVirtual().name("relay").start(() -> attend(wire, owner));
                } catch (IOException e) {
                    LoggerFactory.getLogger(RelaySocket.class).debug("No client could be taken", e);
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
        wires.forEach(Wire::close);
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

    private void attend(Wire wire, Owner owner) {
        try (wire) {
            Fields hello = wire.readGreeting(GREETING_TIME);
            Fields answer = new Fields().with("pid", ProcessHandle.current().pid());
            if (hello.text(Hello.WANTS).equals(Hello.STOP)
                    || Hello.buildIn(hello).newerThan(owner.build())) {
                wire.greet(answer.with(Hello.STATE, Hello.LEAVING));
                owner.stop().run();
            } else if (hello.text(Hello.WANTS).equals(Hello.STATUS)) {
                wire.greet(owner.status().get().into(answer).with(Hello.STATE, Hello.READY));
            } else if (hello.text(Hello.HOST).isEmpty()) {
                admit(wire, hello, owner, answer);
            } else {
                admitHost(wire, hello, owner, answer);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(RelaySocket.class).debug("A client has left", e);
        } finally {
            wires.remove(wire);
        }
    }

    private static void admit(Wire wire, Fields hello, Owner owner, Fields answer) throws IOException {
        Callers.Visit visit;
        try {
            visit = visit(Hello.callerIn(hello), owner);
        } catch (Failure | IllegalArgumentException e) {
            refuse(wire, answer, e);
            return;
        }
        var session = new McpSession(visit.connection(), owner.build().version());
        try (visit) {
            String notices = String.join("\n", visit.connection().catalogue().notices());
            wire.greet(answer.with(Hello.STATE, Hello.READY).with("notices", notices.replace('\0', ' ')));
            while (true) {
                take(wire.read(LineTransport.MAX_LINE_BYTES + 1), wire, session);
            }
        } finally {
            session.cancelAll();
        }
    }

    private static void admitHost(Wire wire, Fields hello, Owner owner, Fields answer) throws IOException {
        HostLine host;
        try {
            host = HostLine.open(
                    hello.text(Hello.HOST),
                    Hello.callerIn(hello),
                    owner.toolbox(),
                    owner.steward().get(),
                    request -> send(wire, Wire.UNNUMBERED, request));
        } catch (Failure | IllegalArgumentException e) {
            refuse(wire, answer, e);
            return;
        }
        try (host) {
            wire.greet(answer.with(Hello.STATE, Hello.READY));
            while (true) {
                Wire.Frame frame = wire.read(LineTransport.MAX_LINE_BYTES + 1);
                var _ = host.receive(new String(frame.bytes(), UTF_8))
                        .thenAccept(reply -> send(wire, frame.number(), reply));
            }
        }
    }

    private static void refuse(Wire wire, Fields answer, RuntimeException why) throws IOException {
        wire.greet(answer.with(Hello.STATE, Hello.REFUSED)
                .with("reason", why instanceof Failure f ? f.reason() : String.valueOf(why.getMessage())));
    }

    private static Callers.Visit visit(Caller caller, Owner owner) {
        if (!caller.link().connected()) {
            return owner.callers().visit(caller);
        }
        ToolConnection connection = owner.toolbox().connect(caller);
        return new Callers.Visit(connection, connection::close);
    }

    private static void take(Wire.Frame frame, Wire wire, McpSession session) throws IOException {
        var line = new LineReader(new ByteArrayInputStream(frame.bytes()), LineTransport.MAX_LINE_BYTES).next();
        if (line.isEmpty()) {
            wire.write(frame.number(), new byte[0]);
            return;
        }
        var _ = session.receive(line.get(), notice -> send(wire, Wire.UNNUMBERED, notice.toBytes()))
                .thenAccept(reply ->
                        send(wire, frame.number(), reply.map(Outgoing::toBytes).orElse(new byte[0])));
    }

    private static void send(Wire wire, int number, byte[] bytes) {
        try {
            wire.write(number, bytes);
        } catch (IOException _) {
            wire.close();
        }
    }
}
