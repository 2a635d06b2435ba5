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
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Starts child processes, each leading a process group or a job, and ends those that are left when it is closed. */
public final class Children implements AutoCloseable {
    /** macOS has no setsid, but it has Perl. */
    private static final List<List<String>> LEADERS = List.of(
            List.of("/usr/bin/setsid"),
            List.of("/bin/setsid"),
            List.of("/usr/bin/perl", "-MPOSIX", "-e", "POSIX::setsid(); exec { $ARGV[0] } @ARGV; exit 127", "--"));

    private final Set<Child> living = ConcurrentHashMap.newKeySet();
    private final Lazy<Keeper> keeper = new Lazy<>(() -> Environment.WINDOWS ? new Jobs() : new Reaper());

    /**
     * Starts a program with exactly this environment. Its standard input and output are pipes, and the end of its error
     * output is kept for messages.
     *
     * @param command the program's absolute path, then its arguments
     */
    public Child start(List<String> command, Path directory, Environment environment) throws IOException {
        if (!Files.isExecutable(Path.of(command.getFirst()))) {
            throw new NoSuchFileException(command.getFirst());
        }
        var builder = new ProcessBuilder(inOwnGroup(command)).directory(directory.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment.variables());
        Keeper watcher = keeper.get();
        var child = new Child(builder.start());
        living.add(child);
        watcher.watch(child.pid());
        var _ = child.exit().thenRun(() -> {
            watcher.finish(child.pid());
            living.remove(child);
        });
        return child;
    }

    /** Has a process that a library started ended with Deskhand too, along with its group if it leads one. */
    public void adopt(ProcessHandle process) {
        Keeper watcher = keeper.get();
        watcher.watch(process.pid());
        var _ = process.onExit().thenRun(() -> watcher.finish(process.pid()));
    }

    /** The leader replaces itself with the program, which so keeps the process id that Java knows. */
    public static List<String> inOwnGroup(List<String> command) {
        return inOwnGroup(command, path -> !Environment.WINDOWS && Files.isExecutable(Path.of(path)));
    }

    static List<String> inOwnGroup(List<String> command, Predicate<String> installed) {
        Stream<String> leader = LEADERS.stream()
                .filter(line -> installed.test(line.getFirst()))
                .limit(1)
                .flatMap(List::stream);
        return Stream.concat(leader, command.stream()).toList();
    }

    @Override
    public void close() {
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            living.forEach(child -> threads.execute(child::close));
        }
        keeper.ifMade().ifPresent(Keeper::close);
    }
}
