package dev.deskhand.desktop.driver;

import dev.deskhand.core.time.Deadline;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Starts programs on a desktop. */
public interface Launcher {
    /**
     * A program that was started.
     *
     * @param pid its process id on the machine that runs Deskhand
     * @param exit completes when that process ends, which it may do after handing over to a running instance
     */
    record Started(long pid, CompletableFuture<Exit> exit) {}

    /** How a program ended, and its last words if any were kept. */
    record Exit(int code, String errors) {}

    /** Starts an installed application, by its name. */
    Started application(String name, Deadline deadline);

    /** Runs a program with arguments and no shell. Only a sandbox allows it. */
    Started command(List<String> command, Deadline deadline);
}
