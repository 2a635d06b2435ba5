package dev.deskhand.server.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.PrivateFiles;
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
public record RuntimeConnector(Environment environment, BuildVersion build, List<String> starter, String host) {
    private static final Duration GREETING_TIME = Duration.ofSeconds(30);
    private static final Duration EXIT_TIME = Duration.ofSeconds(30);
    private static final Duration POLL = Duration.ofMillis(10);

    /** Long, because the launcher may have to build first. */
    private static final Duration START_TIME = Duration.ofMinutes(5);

    private static final int MAX_LOG_BYTES = 1 << 20;

    /** A greeted connection. */
    record Greeted(RelayChannel channel, GreetingFields answer) {
        boolean is(String state) {
            return answer.text(RelayGreeting.STATE).equals(state);
        }
    }

    public RuntimeConnector forHost(String name) {
        return new RuntimeConnector(environment, build, starter, name);
    }

    public RuntimeFiles files() {
        return RuntimeFiles.of(new UserFolders(environment));
    }

    /** The running runtime, whatever its age. Starts nothing. */
    public Optional<RuntimeStatus> status() {
        return ask(new GreetingFields(), RelayGreeting.STATUS).map(RuntimeStatus::in);
    }

    /** The running runtime, unless it is older than this build: then it has ended when this returns. */
    public Optional<RuntimeStatus> statusUnlessOlder() {
        return ask(RelayGreeting.from(build), RelayGreeting.STATUS)
                .filter(answer -> answer.text(RelayGreeting.STATE).equals(RelayGreeting.READY))
                .map(RuntimeStatus::in);
    }

    /** Ends the runtime, waits for that, and tells whether there was one. */
    public boolean stop() {
        return ask(new GreetingFields(), RelayGreeting.STOP).isPresent();
    }

    /** A connection on which the caller's tools are served, or a {@code runtime_unavailable} failure. */
    Greeted connect(Caller caller) {
        GreetingFields greeting = RelayGreeting.of(caller, build).with(RelayGreeting.HOST, host);
        Optional<Greeted> warm = admitted(greeting);
        if (warm.isPresent()) {
            return warm.get();
        }
        try {
            files().prepare();
            try (FileChannel turn = PrivateFiles.open(files().starterLock(), StandardOpenOption.CREATE)) {
                var _ = turn.lock();
                Optional<Greeted> startedMeanwhile = admitted(greeting);
                return startedMeanwhile.isPresent() ? startedMeanwhile.get() : awaitStart(start(), greeting);
            }
        } catch (IOException e) {
            throw unusable(files(), e);
        }
    }

    /** {@code how} goes on from "the shared runtime". */
    public static Failure unavailable(String how, String nextStep) {
        return new Failure(Code.RUNTIME_UNAVAILABLE, "the shared runtime " + how, nextStep);
    }

    static Failure unusable(RuntimeFiles files, IOException e) {
        return new Failure(
                Code.RUNTIME_UNAVAILABLE,
                "the shared runtime cannot start: " + PrivateFiles.explain(e),
                "make " + files.folder() + " writable, or set DESKHAND_DATA_DIR",
                e);
    }

    private Optional<GreetingFields> ask(GreetingFields greeting, String wanted) {
        Optional<Greeted> link = greet(greeting.with(RelayGreeting.WANTS, wanted));
        link.ifPresent(answered -> answered.channel().close());
        return link.map(Greeted::answer);
    }

    private Optional<Greeted> admitted(GreetingFields greeting) {
        Optional<Greeted> link = greet(greeting);
        if (link.isEmpty() || link.get().is(RelayGreeting.READY)) {
            return link;
        }
        link.get().channel().close();
        if (link.get().is(RelayGreeting.LEAVING)) {
            return Optional.empty();
        }
        throw unavailable("refused: " + link.get().answer().text("reason"), "try again");
    }

    /** Nothing if no runtime listens, or it ends before it answers. One that says it is leaving is waited for. */
    private Optional<Greeted> greet(GreetingFields greeting) {
        RelayChannel channel = null;
        try {
            channel = new RelayChannel(SocketChannel.open(files().address()));
            channel.greet(greeting);
            var greeted = new Greeted(channel, channel.readGreeting(GREETING_TIME));
            if (greeted.is(RelayGreeting.LEAVING)) {
                awaitExit(greeted.answer().number("pid"));
            }
            return Optional.of(greeted);
        } catch (ClosedChannelException _) {
            throw stuck("does not answer");
        } catch (IOException _) {
            if (channel != null) {
                channel.close();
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

    private Greeted awaitStart(Process runtime, GreetingFields greeting) throws IOException {
        Deadline deadline = Deadline.after(START_TIME);
        while (true) {
            boolean hopeless = !runtime.isAlive() || deadline.expired();
            Optional<Greeted> link = admitted(greeting);
            if (link.isPresent()) {
                return link.get();
            } else if (hopeless) {
                runtime.destroy();
                List<String> said = new String(Files.readAllBytes(files().log()), UTF_8)
                        .lines()
                        .toList();
                String last = said.isEmpty() ? "" : " (" + Texts.cut(said.getLast(), 300) + ")";
                throw unavailable("did not start" + last, "see " + files().log());
            }
            Deadline.pause(POLL);
        }
    }

    private Failure stuck(String how) {
        return unavailable(how, "end the process whose id is in " + files().ownerLock());
    }
}
