package dev.deskhand.core.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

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

    /** The lines in which Linux describes a process; none once it has gone, or on another system. */
    public static List<String> status(long pid) {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(pid), "status"), ISO_8859_1);
        } catch (IOException _) {
            return List.of();
        }
    }

    /** Linux gives the first thread's state, and the process keeps its files and locks until the last one has ended. */
    private static boolean isZombie(long pid) {
        List<String> status = status(pid);
        return status.contains("Threads:\t1") && status.stream().anyMatch(line -> line.startsWith("State:\tZ"));
    }
}
