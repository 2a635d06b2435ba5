package dev.deskhand.drivers.linux.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.desktop.driver.AppLauncher;
import dev.deskhand.drivers.linux.atspi.AtspiBuses;
import dev.deskhand.drivers.linux.system.ConfinedFolder;
import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import dev.deskhand.drivers.linux.system.StreamSocket;
import dev.deskhand.drivers.linux.x11.wire.X11Endpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The processes of one sandbox. Its files live in its own memory and we reach them through {@code /proc}, so it leaves
 * nothing on the host's disk but its exchange folder, however it ends.
 */
final class BubblewrapSandbox implements AutoCloseable {
    private static final Duration WIND_DOWN = Duration.ofSeconds(3);
    private static final int LAST_WORDS_CHARS = 1500;

    private record Inside(ProcessHandle init, ConfinedFolder root, SandboxPidMapper pids) {}

    final SandboxInit init = new SandboxInit();

    private final Path exchange;
    private final Lazy<Inside> inside = new Lazy<>(this::enter);
    private final Lazy<Boolean> settings = new Lazy<>(this::copySettings);
    private volatile @Nullable ChildProcess network;

    /** Starts it without waiting. */
    BubblewrapSandbox(ChildProcesses children, List<String> command, Path exchange) {
        this.exchange = exchange;
        init.start(children, command);
    }

    /** The sandbox's whole file system. */
    ConfinedFolder root() {
        return inside.get().root();
    }

    /** Turns a process id that something inside reports into the host's, or 0. */
    LongUnaryOperator hostPid() {
        return inside.get().pids();
    }

    /** It needs no cookie, since nobody but the sandbox and its owner can reach the socket. */
    X11Endpoint server() {
        X11Endpoint.Connector socket = () -> root().connect(BubblewrapCommand.X_SOCKET);
        return new X11Endpoint("the sandbox's X server", 0, socket, () -> new byte[0]);
    }

    /** The paths in bus addresses are the sandbox's, and are followed only within it. */
    AtspiBuses buses() {
        return new AtspiBuses(this::connect, BubblewrapCommand.SESSION_BUS, "", hostPid());
    }

    /** Holds on to its files before any part can fail, so that their last words can be read. */
    void awaitEntry(Deadline deadline) {
        await(init.entered, deadline);
        inside.get();
    }

    /** Fills its /etc, once. This must end before any program runs, which could put a link in the way. */
    void provideSettings() {
        var _ = settings.get();
    }

    void connectNetwork(Path slirp, ChildProcesses children, Deadline deadline) {
        network = SandboxNetwork.connect(slirp, inside.get().init(), children, deadline);
    }

    /** Throws if the sandbox ends, or time does, before this happens. */
    <T> T await(CompletableFuture<T> event, Deadline deadline) {
        var _ = deadline.completes(CompletableFuture.anyOf(event, init.ending));
        if (init.ending.isDone()) {
            ChildProcess child = deadline.await(init.spawned, "starting bubblewrap");
            throw init.entered.isDone()
                    ? new Failure(
                            Code.SANDBOX_FAILED, explain(init.ending.join()), "start another, or run deskhand doctor")
                    : SandboxRequirements.refused(child.lastErrors(3));
        }
        if (!event.isDone()) {
            throw init.ready.isDone()
                    ? deadline.timeout("waiting for the sandbox")
                    : new Failure(
                            Code.SANDBOX_FAILED,
                            "the sandbox did not get past the step " + init.step() + " in time" + said(init.step()),
                            "try again, or run deskhand doctor");
        }
        return event.join();
    }

    String explain(SandboxInit.Ending ending) {
        return "the sandbox's " + ending.part() + " ended with code " + ending.code() + said(ending.part());
    }

    /** The end of what a part or a job wrote. */
    String output(String log) {
        try {
            byte[] tail = inside.ifMade().isPresent()
                    ? root().tail(BubblewrapCommand.LOGS + log, AppLauncher.Exit.MAX_OUTPUT_BYTES)
                    : new byte[0];
            return new String(tail, UTF_8);
        } catch (IOException _) {
            return "";
        }
    }

    /** Returns once nothing of it runs. */
    @Override
    public void close() {
        Deadline deadline = Deadline.after(WIND_DOWN);
        Optional.ofNullable(network).ifPresent(ChildProcess::close);
        if (deadline.completes(init.spawned) && !init.spawned.isCompletedExceptionally()) {
            ChildProcess bwrap = init.spawned.join();
            // The first process cannot end before all others have, and bubblewrap waits for it.
            List<ProcessHandle> first = bwrap.handle().children().toList();
            first.forEach(ProcessHandle::destroyForcibly);
            if (first.isEmpty() || !deadline.completes(bwrap.exit())) {
                bwrap.close();
            }
        }
        inside.ifMade().ifPresent(entered -> entered.root().close());
        // Fails, as it should, unless the folder is empty.
        var _ = exchange.toFile().delete();
    }

    private boolean copySettings() {
        try (FileDescriptorHandle top = root().pin("")) {
            new PackagedSettings(Path.of("/")).copyTo(top.path());
            return true;
        } catch (IOException _) {
            // The sandbox has ended, which whoever launches is told.
            return false;
        }
    }

    private StreamSocket connect(String path) throws IOException {
        var _ = Deadline.after(WIND_DOWN).completes(init.accessible);
        return root().connect(path);
    }

    private String said(String part) {
        String words = Texts.cut(ChildProcess.lastLines(output(part), 5), LAST_WORDS_CHARS);
        return words.isEmpty() ? "" : " (" + words + ")";
    }

    private Inside enter() {
        try {
            ProcessHandle bwrap = init.spawned.join().handle();
            ProcessHandle first = bwrap.children().findFirst().orElseThrow(() -> new IOException("it ended at once"));
            return new Inside(
                    first, new ConfinedFolder(Path.of("/proc/" + first.pid() + "/root")), new SandboxPidMapper(first));
        } catch (IOException e) {
            throw new Failure(
                    Code.SANDBOX_FAILED, "cannot reach into the sandbox: " + e.getMessage(), "run deskhand doctor", e);
        }
    }
}
