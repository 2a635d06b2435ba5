package dev.deskhand.bench.browser;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.bench.measure.ResidentMemory;
import dev.deskhand.testkit.ScratchUser;
import java.util.ArrayList;

/** Starts and closes the whole browser over and over, and looks at what is left. */
final class BrowserRestartBenchmark {
    private static final int ROUNDS = 200;

    private BrowserRestartBenchmark() {}

    static void measure(ScratchUser scratch, BenchmarkReport report) {
        try (var site = new RowsSite();
                var ours = RowsSite.deskhand(scratch)) {
            var resident = new ArrayList<Double>();
            for (int round = 0; round < ROUNDS; round++) {
                ours.ok("browse_open", "{url: %s}", site.url(200));
                ours.ok("browse_close", "{}");
                resident.add(ResidentMemory.resident(ours.child().handle()));
            }
            double early = InterleavedTimer.median(resident.subList(ROUNDS / 4, ROUNDS / 2));
            double late = InterleavedTimer.median(resident.subList(3 * ROUNDS / 4, ROUNDS));
            report.row(
                    "Resident memory in the last 50 of 200 browser starts and closes",
                    BenchmarkReport.number(late) + " MB",
                    "rounds 51 to 100: " + BenchmarkReport.number(early) + " MB",
                    BenchmarkReport.number(late / early) + "x",
                    "at most 1.1x",
                    late <= 1.1 * early);
            long left = ProcessHandle.allProcesses()
                    .filter(process -> ScratchUser.commandLineOf(process)
                            .contains(scratch.home().toString()))
                    .count();
            report.atMost("Left after them", (double) left, "processes", "", 0);
        }
    }
}
