package dev.deskhand.desktop.driver;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.time.Deadline;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Starts programs on a desktop. */
public interface AppLauncher {
    /**
     * A program that was started.
     *
     * @param pid its process id on the machine that runs Deskhand
     * @param exit completes when that process ends, which it may do after handing over to a running instance
     */
    record Started(long pid, CompletableFuture<Exit> exit) {}

    /**
     * How a program ended.
     *
     * @param output the end of what it wrote, up to {@link #MAX_OUTPUT_BYTES}, if that was kept
     * @param leftNothing whether it is certain that no process which began after it still runs
     */
    record Exit(int code, String output, boolean leftNothing) {
        public static final int MAX_OUTPUT_BYTES = 256 << 10;

        public Exit(int code) {
            this(code, "", false);
        }

        /** Its last words, on one line. */
        public String errors() {
            return ChildProcess.lastLines(output, 5);
        }
    }

    /** Starts an installed application, by its name. */
    Started application(String name, Deadline deadline);

    /** Runs a program with arguments and no shell. Only a sandbox allows it. */
    Started command(List<String> command, Deadline deadline);

    /** Throws unless the command can be handed to a sandbox. */
    static void check(List<String> command) {
        if (command.isEmpty() || command.getFirst().isEmpty()) {
            throw Failure.invalid("the command names no program", "give the program, then its arguments");
        }
        if (command.stream().anyMatch(word -> word.indexOf('\0') >= 0)) {
            throw Failure.invalid("the command holds a NUL character", "remove it");
        }
        if (command.stream().mapToLong(word -> word.length() + 1).sum() > 1 << 20) {
            throw new Failure(Code.TOO_LARGE, "the command is over 1 MB", "pass the data through the exchange folder");
        }
    }
}
