package dev.deskhand.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.time.Deadline;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A made-up user: an empty home, an empty workspace, and an environment that names nothing of the real one. */
public final class ScratchUser implements AutoCloseable {
    private final Path root;
    private final ChildProcesses children = new ChildProcesses();

    public ScratchUser() {
        try {
            root = Files.createTempDirectory("dh").toRealPath();
            Files.createDirectories(home());
            Files.createDirectories(workspace());
            PrivateFiles.folder(root.resolve("run"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path root() {
        return root;
    }

    public Path home() {
        return root.resolve("home");
    }

    public Path workspace() {
        return root.resolve("work");
    }

    /** Owns the processes of a test; closing the scratch user ends them. */
    public ChildProcesses children() {
        return children;
    }

    public Environment environment() {
        return new Environment(Map.of(
                "HOME", home().toString(),
                "XDG_RUNTIME_DIR", root.resolve("run").toString(),
                "PATH", System.getenv().getOrDefault("PATH", "/usr/bin:/bin"),
                "JAVA_HOME", System.getProperty("java.home"),
                "LANG", "C.UTF-8"));
    }

    public Caller caller(String id) {
        return Caller.of(id, workspace(), environment());
    }

    /** Writes the user's {@code config.yaml}. */
    public Path configure(String yaml) {
        return write(new UserFolders(environment()).config().resolve("config.yaml"), yaml);
    }

    /** Writes a file and the folders above it. */
    public static Path write(Path file, String text) {
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts a program in the workspace. One that is not installed fails the test. */
    public ChildProcess start(Environment environment, String... command) {
        var line = new ArrayList<>(List.of(command));
        if (!Path.of(command[0]).isAbsolute()) {
            line.set(
                    0,
                    environment
                            .program(command[0])
                            .orElseThrow(
                                    () -> new AssertionError(command[0] + " is missing; run scripts/setup --tests"))
                            .toString());
        }
        try {
            return children.start(line, workspace(), environment);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * How a program ended.
     *
     * @param errors the last lines of its error output
     */
    public record Ran(int code, String output, String errors) {}

    /** Runs a program to its end, with no input. */
    public Ran attempt(Environment environment, String... command) {
        try (ChildProcess child = start(environment, command)) {
            child.input().close();
            String output = new String(child.output().readAllBytes(), UTF_8);
            return new Ran(child.exit().join(), output, child.lastErrors(40));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs {@code ./deskhand} to its end. */
    public Ran deskhand(Environment environment, String... arguments) {
        return attempt(
                environment,
                Stream.concat(Stream.of(SourceTree.launcher().toString()), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    /** Empty if it has ended. Java's own account loses the arguments of a process that has set its title, as Chromium does. */
    public static String commandLineOf(ProcessHandle process) {
        try {
            return new String(Files.readAllBytes(Path.of("/proc/" + process.pid() + "/cmdline")), UTF_8)
                    .replace('\0', ' ');
        } catch (IOException _) {
            return "";
        }
    }

    /** The first line that a program prints, which it must. */
    public static String firstLine(ChildProcess child) {
        try {
            String line = new BufferedReader(new InputStreamReader(child.output(), UTF_8)).readLine();
            if (line == null) {
                var _ = Deadline.after(Duration.ofSeconds(5)).completes(child.exit());
                throw new AssertionError("a program ended without a word: " + child.lastErrors(30));
            }
            return line;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a program that must succeed, and returns its output. */
    public String run(Environment environment, String... command) {
        Ran ran = attempt(environment, command);
        assertThat(ran.code())
                .as("exit code of %s, which said: %s %s", List.of(command), ran.output(), ran.errors())
                .isZero();
        return ran.output();
    }

    @Override
    public void close() {
        children.close();
        try (Stream<Path> files = Files.walk(root)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException | UncheckedIOException _) {
            // A dying program may still be removing its own files.
        }
    }
}
