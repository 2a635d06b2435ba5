package dev.deskhand.core.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What can be told of a process that is not our child. */
public final class ProcessLiveness {
    private ProcessLiveness() {}

    /**
     * Unlike {@link ProcessHandle#isAlive}, false for a zombie, which an orphan stays for good in a container whose first
     * process is not an init.
     */
    public static boolean runs(ProcessHandle process) {
        return !isZombie(process.pid()) && process.isAlive();
    }

    public static boolean runs(long pid) {
        return ProcessHandle.of(pid).filter(ProcessLiveness::runs).isPresent();
    }

    /** Linux gives the first thread's state, and the process keeps its files and locks until the last one has ended. */
    private static boolean isZombie(long pid) {
        try {
            String status = Files.readString(Path.of("/proc", Long.toString(pid), "status"), ISO_8859_1);
            return status.contains("\nState:\tZ") && status.contains("\nThreads:\t1\n");
        } catch (IOException _) {
            return false;
        }
    }
}
