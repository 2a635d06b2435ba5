package dev.deskhand.lsp.workspace;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs a program that reads its input, writes its output and exits. */
record ProgramRun(LspCall lsp, Path folder, Environment environment) {
    private static final int MAX_OUTPUT_BYTES = 64 << 20;

    /** Throws {@link Code#SERVER_REFUSED}, with the program's last words, if it fails. */
    byte[] output(List<String> command, byte[] input) {
        String name = String.valueOf(Path.of(command.getFirst()).getFileName());
        Deadline limit = lsp.deadline().within(lsp.timeouts().request());
        try (ChildProcess child = lsp.workspace.children.start(command, folder, environment)) {
            // A process's pipe would pin the carrier of a virtual thread.
            Thread.ofPlatform().daemon().start(() -> feed(child, input));
            var output = CompletableFuture.supplyAsync(
                    () -> drain(child), Thread.ofPlatform().daemon()::start);
            byte[] bytes = limit.await(output, "running " + name);
            if (bytes.length == MAX_OUTPUT_BYTES) {
                throw new Failure(
                        Code.TOO_LARGE, name + " wrote over " + (MAX_OUTPUT_BYTES >> 20) + " MB", "run it yourself");
            } else if (limit.await(child.exit(), "running " + name) != 0) {
                throw new Failure(
                        Code.SERVER_REFUSED,
                        name + " failed: " + Texts.cut(child.lastErrors(12).replaceAll("\\s+|[━─]+", " "), 600),
                        "nothing was written; mend that first");
            }
            return bytes;
        } catch (IOException | UncheckedIOException e) {
            throw new Failure(
                    Code.SERVER_FAILED, "cannot run " + name + ": " + e.getMessage(), "check its installation", e);
        }
    }

    private static void feed(ChildProcess child, byte[] input) {
        try (OutputStream pipe = child.input()) {
            pipe.write(input);
        } catch (IOException _) {
            // It has exited without reading, and its exit code tells how.
        }
    }

    private static byte[] drain(ChildProcess child) {
        try {
            return child.output().readNBytes(MAX_OUTPUT_BYTES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
