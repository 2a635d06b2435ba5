package dev.deskhand.core.process;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.time.Lazy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** Starts child processes, each leading a process group or a job, and ends those that are left when it is closed. */
public final class ChildProcesses implements AutoCloseable {
    /** macOS has no setsid, but it has Perl. */
    private static final List<List<String>> LEADERS = List.of(
            List.of("/usr/bin/setsid"),
            List.of("/bin/setsid"),
            List.of("/usr/bin/perl", "-MPOSIX", "-e", "POSIX::setsid(); exec { $ARGV[0] } @ARGV; exit 127", "--"));

    private final Set<ChildProcess> running = ConcurrentHashMap.newKeySet();
    private final Lazy<ProcessWatchdog> watchdog =
            new Lazy<>(() -> Environment.WINDOWS ? new JobObjectWatchdog() : new ShellWatchdog());

    /**
     * Starts a program with exactly this environment. Its standard input and output are pipes, and the end of its error
     * output is kept for messages.
     *
     * @param command the program's absolute path, then its arguments
     */
    public ChildProcess start(List<String> command, Path directory, Environment environment) throws IOException {
        if (!Files.isExecutable(Path.of(command.getFirst()))) {
            throw new NoSuchFileException(command.getFirst());
        }
        ProcessBuilder builder = detached(command, environment).directory(directory.toFile());
        ProcessWatchdog watcher = watchdog.get();
        var child = new ChildProcess(builder.start());
        running.add(child);
        watcher.watch(child.pid());
        var _ = child.exit().thenRun(() -> {
            watcher.finish(child.pid());
            running.remove(child);
        });
        return child;
    }

    /** Has a process that a library started ended with Deskhand too, along with its group if it leads one. */
    public void adopt(ProcessHandle process) {
        ProcessWatchdog watcher = watchdog.get();
        watcher.watch(process.pid());
        var _ = process.onExit().thenRun(() -> watcher.finish(process.pid()));
    }

    /** Describes a process that leads its own group and has exactly this environment. Started so, it outlives Deskhand. */
    public static ProcessBuilder detached(List<String> command, Environment environment) {
        var builder = new ProcessBuilder(inOwnGroup(command));
        builder.environment().clear();
        builder.environment().putAll(environment.variables());
        return builder;
    }

    /** The leader replaces itself with the program, which so keeps the process id that Java knows. */
    private static List<String> inOwnGroup(List<String> command) {
        return LEADERS.stream()
                .filter(leader -> !Environment.WINDOWS && Files.isExecutable(Path.of(leader.getFirst())))
                .findFirst()
                .map(leader -> Stream.concat(leader.stream(), command.stream()).toList())
                .orElse(command);
    }

    @Override
    public void close() {
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            running.forEach(child -> threads.execute(child::close));
        }
        watchdog.ifMade().ifPresent(ProcessWatchdog::close);
    }
}
