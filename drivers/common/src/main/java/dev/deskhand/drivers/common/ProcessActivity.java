package dev.deskhand.drivers.common;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * What Linux's scheduler knows of a program and its helper processes. A thread that waits for a processor counts as
 * running, so a loaded machine makes no program look idle.
 *
 * @param known false on other systems, and once the process has gone
 * @param stopped whether a signal or a debugger has halted it
 * @param used the processor time so far
 * @param wakings differs once its first thread has run again
 */
record ProcessActivity(boolean known, boolean running, boolean stopped, Duration used, String wakings) {
    private static final ProcessActivity UNKNOWN = new ProcessActivity(false, false, false, Duration.ZERO, "");
    private static final int MAX_THREADS = 256;
    private static final int MAX_HELPERS = 48;
    private static final int TICK_MILLIS = 10;

    /** Places among the fields of {@code stat} that follow the program's name. */
    private static final int USER_TICKS = 11;

    private static final int SYSTEM_TICKS = 12;

    static ProcessActivity of(long pid) {
        String process = "/proc/" + pid;
        String[] own = stat(process);
        if (own.length <= SYSTEM_TICKS || own[0].equals("Z")) {
            return UNKNOWN;
        }
        boolean running = false;
        long ticks = ticks(own);
        var helpers = new ArrayList<String>();
        String[] threads = Objects.requireNonNullElse(new File(process + "/task").list(), new String[0]);
        for (String thread : Arrays.copyOf(threads, Math.min(threads.length, MAX_THREADS))) {
            running |= runs(stat(process + "/task/" + thread));
            helpers.addAll(children(process + "/task/" + thread));
        }
        // Of a helper, such as a browser's renderer or a terminal's shell, only the first thread is looked at.
        for (int next = 0; next < Math.min(helpers.size(), MAX_HELPERS); next++) {
            String helper = "/proc/" + helpers.get(next);
            String[] fields = stat(helper);
            running |= runs(fields);
            ticks += ticks(fields);
            helpers.addAll(children(helper + "/task/" + helpers.get(next)));
        }
        return new ProcessActivity(
                true,
                running,
                own[0].equalsIgnoreCase("T"),
                Duration.ofMillis(ticks * TICK_MILLIS),
                read(process + "/schedstat"));
    }

    /** Whether it slept all the time since an earlier look, as far as two looks can tell. */
    boolean sleptSince(ProcessActivity earlier) {
        return !running && !earlier.running && !stopped && wakings.equals(earlier.wakings);
    }

    private static boolean runs(String[] stat) {
        return stat[0].equals("R") || stat[0].equals("D");
    }

    private static long ticks(String[] stat) {
        return stat.length <= SYSTEM_TICKS ? 0 : Long.parseLong(stat[USER_TICKS]) + Long.parseLong(stat[SYSTEM_TICKS]);
    }

    /** The name, in brackets, may itself hold brackets and spaces. */
    private static String[] stat(String folder) {
        String line = read(folder + "/stat");
        return line.substring(line.lastIndexOf(')') + 1).strip().split(" ", SYSTEM_TICKS + 2);
    }

    private static List<String> children(String thread) {
        String ids = read(thread + "/children").strip();
        return ids.isEmpty() ? List.of() : List.of(ids.split(" "));
    }

    private static String read(String file) {
        try (var in = new FileInputStream(file)) {
            return new String(in.readNBytes(1024), ISO_8859_1);
        } catch (IOException _) {
            return "";
        }
    }
}
