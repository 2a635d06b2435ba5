package dev.deskhand.server.relay;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Encoding;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Reaches the user's shared runtime, and starts one if there is none or it is older than this build.
 *
 * @param starter the command that runs a runtime in the background
 * @param host the agent host whose events its connections carry; empty for MCP
 */
public record Dialer(Environment environment, Build build, List<String> starter, String host) {
    private static final Duration GREETING_TIME = Duration.ofSeconds(30);
    private static final Duration EXIT_TIME = Duration.ofSeconds(30);
    private static final Duration POLL = Duration.ofMillis(10);

    /** Long, because the launcher may have to build first. */
    private static final Duration START_TIME = Duration.ofMinutes(5);

    private static final int MAX_LOG_BYTES = 1 << 20;

    /** A greeted connection. */
    record Link(Wire wire, Fields answer) {
        boolean is(String state) {
            return answer.text(Hello.STATE).equals(state);
        }
    }

    public Dialer(Environment environment, Build build, List<String> starter) {
        this(environment, build, starter, "");
    }

    public Dialer forHost(String name) {
        return new Dialer(environment, build, starter, name);
    }

    public RuntimeFiles files() {
        return RuntimeFiles.of(new UserFolders(environment));
    }

    /** The running runtime, whatever its age. Starts nothing. */
    public Optional<RuntimeStatus> status() {
        return ask(new Fields().with(Hello.WANTS, Hello.STATUS)).map(RuntimeStatus::in);
    }

    /** The running runtime, unless it is older than this build: then it has ended when this returns. */
    public Optional<RuntimeStatus> statusUnlessOlder() {
        return ask(Hello.from(build).with(Hello.WANTS, Hello.STATUS))
                .filter(answer -> answer.text(Hello.STATE).equals(Hello.READY))
                .map(RuntimeStatus::in);
    }

    /** Ends the runtime, waits for that, and tells whether there was one. */
    public boolean stop() {
        return ask(new Fields().with(Hello.WANTS, Hello.STOP)).isPresent();
    }

    /** A connection on which the caller's tools are served, or a {@code runtime_unavailable} failure. */
    Link connect(Caller caller) {
        Fields hello = Hello.of(caller, build).with(Hello.HOST, host);
        Optional<Link> warm = admitted(hello);
        if (warm.isPresent()) {
            return warm.get();
        }
        try {
            files().prepare();
            try (FileChannel turn = PrivateFiles.open(files().starterLock(), StandardOpenOption.CREATE)) {
                var _ = turn.lock();
                Optional<Link> startedMeanwhile = admitted(hello);
                return startedMeanwhile.isPresent() ? startedMeanwhile.get() : awaitStart(start(), hello);
            }
        } catch (IOException e) {
            throw unusable(files(), e);
        }
    }

    static Failure unusable(RuntimeFiles files, IOException e) {
        return new Failure(
                Code.RUNTIME_UNAVAILABLE,
                "the shared runtime cannot start: " + PrivateFiles.explain(e),
                "make " + files.folder() + " writable, or set DESKHAND_DATA_DIR",
                e);
    }

    private Optional<Fields> ask(Fields hello) {
        Optional<Link> link = greet(hello);
        link.ifPresent(answered -> answered.wire().close());
        return link.map(Link::answer);
    }

    private Optional<Link> admitted(Fields hello) {
        Optional<Link> link = greet(hello);
        if (link.isEmpty() || link.get().is(Hello.READY)) {
            return link;
        }
        link.get().wire().close();
        if (link.get().is(Hello.LEAVING)) {
            return Optional.empty();
        }
        throw new Failure(
                Code.RUNTIME_UNAVAILABLE,
                "the shared runtime refused: " + link.get().answer().text("reason"),
                "try again");
    }

    /** Nothing if no runtime listens, or it ends before it answers. One that says it is leaving is waited for. */
    private Optional<Link> greet(Fields hello) {
        Wire wire = null;
        try {
            wire = new Wire(SocketChannel.open(files().address()));
            wire.greet(hello);
            var link = new Link(wire, wire.readGreeting(GREETING_TIME));
            if (link.is(Hello.LEAVING)) {
                awaitExit(link.answer().number("pid"));
            }
            return Optional.of(link);
        } catch (ClosedChannelException _) {
            throw stuck("does not answer");
        } catch (IOException _) {
            if (wire != null) {
                wire.close();
            }
            return Optional.empty();
        }
    }

    /** Goes by the lock, since an ended process that nobody has reaped still counts as alive. */
    private void awaitExit(long pid) throws IOException {
        Deadline deadline = Deadline.after(EXIT_TIME);
        while (Files.readString(files().ownerLock()).strip().equals(Long.toString(pid))) {
            try (FileChannel lock = PrivateFiles.open(files().ownerLock(), StandardOpenOption.CREATE)) {
                if (lock.tryLock() != null) {
                    return;
                }
            }
            if (deadline.expired()) {
                throw stuck("does not stop");
            }
            Deadline.pause(POLL);
        }
    }

    /** The runtime leads a session of its own and holds none of our streams, so it outlives us and our host. */
    private Process start() throws IOException {
        Path log = files().log();
        if (log.toFile().length() > MAX_LOG_BYTES) {
            Files.delete(log);
        }
        PrivateFiles.open(log, StandardOpenOption.CREATE).close();
        Path home = new UserFolders(environment).user();
        Process runtime = ChildProcesses.detached(starter, environment)
                .directory((Files.isDirectory(home) ? home : files().folder()).toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        runtime.getOutputStream().close();
        return runtime;
    }

    private Link awaitStart(Process runtime, Fields hello) throws IOException {
        Deadline deadline = Deadline.after(START_TIME);
        while (true) {
            boolean hopeless = !runtime.isAlive() || deadline.expired();
            Optional<Link> link = admitted(hello);
            if (link.isPresent()) {
                return link.get();
            } else if (hopeless) {
                runtime.destroy();
                List<String> said =
                        Encoding.read(Files.readAllBytes(files().log())).lines().toList();
                throw new Failure(
                        Code.RUNTIME_UNAVAILABLE,
                        "the shared runtime did not start"
                                + (said.isEmpty() ? "" : " (" + Texts.cut(said.getLast(), 300) + ")"),
                        "see " + files().log());
            }
            Deadline.pause(POLL);
        }
    }

    private Failure stuck(String how) {
        return new Failure(
                Code.RUNTIME_UNAVAILABLE,
                "the shared runtime " + how,
                "end the process whose id is in " + files().ownerLock());
    }
}
