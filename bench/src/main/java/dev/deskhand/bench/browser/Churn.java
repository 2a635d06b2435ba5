package dev.deskhand.bench.browser;

import dev.deskhand.bench.measure.Memory;
import dev.deskhand.bench.measure.Race;
import dev.deskhand.bench.measure.Report;
import dev.deskhand.testkit.Scratch;
import java.util.ArrayList;

/** Starts and closes the whole browser over and over, and looks at what is left. */
final class Churn {
    private static final int ROUNDS = 200;

    private Churn() {}

    static void measure(Scratch scratch, Report report) {
        try (var site = new RowsSite();
                var ours = RowsSite.deskhand(scratch)) {
            var resident = new ArrayList<Double>();
            for (int round = 0; round < ROUNDS; round++) {
                ours.ok("browse_open", "{url: %s}", site.url(200));
                ours.ok("browse_close", "{}");
                resident.add(Memory.resident(ours.child().handle()));
            }
            double early = Race.median(resident.subList(ROUNDS / 4, ROUNDS / 2));
            double late = Race.median(resident.subList(3 * ROUNDS / 4, ROUNDS));
            report.row(
                    "Resident memory in the last 50 of 200 browser starts and closes",
                    Report.number(late) + " MB",
                    "rounds 51 to 100: " + Report.number(early) + " MB",
                    Report.number(late / early) + "x",
                    "at most 1.1x",
                    late <= 1.1 * early);
            long left = ProcessHandle.allProcesses()
                    .filter(process -> Scratch.commandLineOf(process)
                            .contains(scratch.home().toString()))
                    .count();
            report.atMost("Left after them", (double) left, "processes", "", 0);
        }
    }
}
