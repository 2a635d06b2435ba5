package dev.deskhand.bench.measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Reads resident memory as the kernel counts it. */
public final class ResidentMemory {
    private ResidentMemory() {}

    /** One process's, in MB of 2^20 bytes. */
    public static double resident(ProcessHandle process) {
        return status(process, "VmRSS:");
    }

    /** The most that one process has had. */
    public static double peak(ProcessHandle process) {
        return status(process, "VmHWM:");
    }

    /** The sum over a process and its descendants, in which a page that they share counts once. */
    public static double proportionalTree(ProcessHandle root) {
        return Stream.concat(Stream.of(root), root.descendants())
                .mapToDouble(process -> read(process, "smaps_rollup", "Pss:"))
                .sum();
    }

    private static double status(ProcessHandle process, String field) {
        return read(process, "status", field);
    }

    private static double read(ProcessHandle process, String file, String field) {
        try (Stream<String> lines = Files.lines(Path.of("/proc/" + process.pid() + "/" + file))) {
            return lines.filter(line -> line.startsWith(field))
                    .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")) / 1024)
                    .sum();
        } catch (IOException _) {
            return 0;
        }
    }

    /** The sum over a process and its descendants. */
    public static double residentTree(ProcessHandle root) {
        return resident(root)
                + root.descendants().mapToDouble(ResidentMemory::resident).sum();
    }
}
