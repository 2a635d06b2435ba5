package dev.deskhand.core.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A running child process. Closing it ends it and its descendants. */
public final class ChildProcess implements AutoCloseable {
    private static final Duration GRACE = Duration.ofSeconds(2);
    private static final int KEPT_ERROR_CHARS = 4096;

    private final Process process;
    private final CompletableFuture<Integer> exit;
    private final StringBuilder errors = new StringBuilder();
    private final CompletableFuture<Boolean> errorsEnded = new CompletableFuture<>();

    ChildProcess(Process process) {
        this.process = process;
        exit = process.onExit().thenApply(Process::exitValue);
        // Reading a process's pipe would pin the carrier of a virtual thread.
        Thread.ofPlatform().daemon().name("stderr-" + process.pid()).start(this::collectErrors);
    }

    public long pid() {
        return process.pid();
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    /** The child's standard input. */
    public OutputStream input() {
        return process.getOutputStream();
    }

    /** The child's standard output, which its owner must read, on a platform thread. */
    public InputStream output() {
        return process.getInputStream();
    }

    /** Completes with the exit code. */
    public CompletableFuture<Integer> exit() {
        return exit;
    }

    /** The last lines of error output, on one line; empty if there were none. */
    public String lastErrors(int lines) {
        if (exit.isDone()) {
            var _ = Deadline.after(Duration.ofMillis(500)).completes(errorsEnded);
        }
        synchronized (errors) {
            return lastLines(errors.toString(), lines);
        }
    }

    /** The end of what a program wrote, on one line. */
    public static String lastLines(String output, int lines) {
        List<String> all = output.lines().filter(line -> !line.isBlank()).toList();
        return Texts.oneLine(String.join(" | ", all.subList(Math.max(0, all.size() - lines), all.size())));
    }

    /** Sends SIGTERM, and SIGKILL to whatever is left two seconds later. Returns when the child is gone. */
    @Override
    public void close() {
        List<ProcessHandle> descendants = process.descendants().toList();
        handle().destroy();
        descendants.forEach(ProcessHandle::destroy);
        if (!Deadline.after(GRACE).completes(exit)) {
            handle().destroyForcibly();
            var _ = Deadline.after(GRACE).completes(exit);
        }
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    private void collectErrors() {
        try (var reader = new InputStreamReader(process.getErrorStream(), UTF_8)) {
            char[] chunk = new char[1024];
            for (int count = reader.read(chunk); count >= 0; count = reader.read(chunk)) {
                synchronized (errors) {
                    errors.append(chunk, 0, count).delete(0, Math.max(0, errors.length() - KEPT_ERROR_CHARS));
                }
            }
        } catch (IOException _) {
            // The pipe closes under the reader when the child ends.
        } finally {
            errorsEnded.complete(true);
        }
    }
}
