package dev.deskhand.drivers.remote.guest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * A program that runs inside a guest. Its streams may pin a thread, so they are used from platform threads.
 *
 * @param exit completes with the exit code, or -1 if the way to the program broke
 * @param errors the last words on its error stream
 * @param hangUp lets go of the program
 */
public record GuestProcess(
        OutputStream input,
        InputStream output,
        CompletableFuture<Integer> exit,
        Supplier<String> errors,
        Runnable hangUp)
        implements AutoCloseable {
    /** How a program ended, and all that it printed. */
    public record Completed(int code, byte[] output, String errors) {
        public String text() {
            return new String(output, UTF_8).strip();
        }
    }

    public static GuestProcess of(ChildProcess child) {
        return new GuestProcess(child.input(), child.output(), child.exit(), () -> child.lastErrors(3), child::close);
    }

    /** Feeds it the bytes and waits for its end. Its input is not closed, since not every provider can pass that on. */
    public Completed finish(byte[] fed, int maxOutput, Deadline deadline, String activity) {
        try (this) {
            var printed = new CompletableFuture<byte[]>();
            Thread.ofPlatform().daemon().name("guest-exec").start(() -> {
                try {
                    feed(fed);
                    printed.complete(output.readNBytes(maxOutput + 1));
                } catch (IOException e) {
                    printed.completeExceptionally(new Failure(
                            Code.SANDBOX_FAILED,
                            "the sandbox was lost while " + activity,
                            "check computer_sessions",
                            e));
                } catch (OutOfMemoryError e) {
                    printed.completeExceptionally(
                            new Failure(Code.TOO_LARGE, "memory ran out while " + activity, "ask for less", e));
                }
            });
            byte[] all = deadline.await(printed, activity);
            if (all.length > maxOutput) {
                throw new Failure(
                        Code.TOO_LARGE, "over " + maxOutput + " bytes came while " + activity, "ask for less");
            }
            return new Completed(deadline.await(exit, activity), all, errors.get());
        }
    }

    public Completed finish(Deadline deadline, String activity) {
        return finish(new byte[0], 1 << 20, deadline, activity);
    }

    @Override
    public void close() {
        hangUp.run();
    }

    private void feed(byte[] fed) {
        try {
            for (int at = 0; at < fed.length; at += 1 << 16) {
                input.write(fed, at, Math.min(1 << 16, fed.length - at));
                input.flush();
            }
        } catch (IOException _) {
            // The program ended early, and its exit code will say why.
        }
    }
}
