package dev.deskhand.bench.serve;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.Memory;
import dev.deskhand.bench.measure.Peer;
import dev.deskhand.bench.measure.Race;
import dev.deskhand.bench.measure.Report;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.Client;
import dev.deskhand.testkit.Reply;
import dev.deskhand.testkit.RuntimeProcess;
import dev.deskhand.testkit.Scratch;
import dev.deskhand.testkit.SharedUser;
import dev.deskhand.testkit.TestDisplay;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** What it costs to reach the shared runtime, and how it bears a crowd. */
final class Sharing {
    private static final int CALLERS = 50;
    private static final int CALLS = 20;
    private static final Duration REST = Duration.ofSeconds(10);

    private Sharing() {}

    static void relay(Scratch scratch, Report report) {
        Environment environment = TestDisplay.start(scratch).environment();
        try (var user = new SharedUser(scratch, environment)) {
            Map<String, Double> times = new Race()
                    .lap("relay", () -> Race.toToolList(user::relay))
                    .lap("xa11y", () -> Race.toToolList(() -> Peer.XA11Y.start(scratch, environment, "mcp")))
                    .add(
                            "call",
                            () -> assertThat(user.run("call", "computer_sessions")
                                            .code())
                                    .isZero())
                    .medians(3, 15);
            report.within(
                    "`mcp --shared` to `tools/list`, runtime warm",
                    requireNonNull(times.get("relay")),
                    "xa11y",
                    requireNonNull(times.get("xa11y")),
                    3);
            report.note("One `deskhand call`, runtime warm", Report.millis(requireNonNull(times.get("call"))), "");
        }
    }

    /** The first crowd pays for loaded classes and compiled code, which stay; the level is what it leaves. */
    static void crowd(Scratch scratch, Report report) {
        try (var runtime =
                new RuntimeProcess(scratch, TestDisplay.start(scratch).environment())) {
            runtime.rest().ok("computer_screenshot", "{}");
            double fresh = Memory.resident(runtime.child().handle());
            long right = rush(runtime, "first");
            double before = rested(runtime);
            right += rush(runtime, "second") + rush(runtime, "third");
            double peak = Memory.resident(runtime.child().handle());
            double after = rested(runtime);
            int sent = 3 * CALLERS * CALLS;
            report.row(
                    "50 callers at once: replies that are their own",
                    right + " of " + sent,
                    "",
                    "",
                    "all",
                    right == sent);
            report.row(
                    "Resident memory after 100 more callers",
                    Report.number(after) + " MB",
                    "before them " + Report.number(before) + " MB",
                    Report.number(after / before) + "x",
                    "its level (1.1x)",
                    after <= before * 1.1);
            report.note(
                    "Resident memory as a crowd ends",
                    Report.number(peak) + " MB",
                    "before any crowd " + Report.number(fresh) + " MB");
        }
    }

    /** Each request asks for a picture of a width that no other in flight has. */
    private static long rush(RuntimeProcess runtime, String crowd) {
        var right = new AtomicLong();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, CALLERS)
                    .forEach(caller -> threads.execute(() -> {
                        Client client = runtime.rest("Deskhand-Caller", crowd + caller);
                        for (int call = 0; call < CALLS; call++) {
                            int width = 100 + caller + call % 4 * CALLERS;
                            Reply reply = client.call("computer_screenshot", "{max_dimension: %s}", width);
                            right.addAndGet(reply.ok() && reply.picture().getWidth() == width ? 1 : 0);
                        }
                    }));
        }
        return right.get();
    }

    private static double rested(RuntimeProcess runtime) {
        Deadline.pause(REST);
        return Memory.resident(runtime.child().handle());
    }
}
