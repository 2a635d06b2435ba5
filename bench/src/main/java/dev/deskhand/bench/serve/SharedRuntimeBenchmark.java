package dev.deskhand.bench.serve;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.bench.measure.PeerProduct;
import dev.deskhand.bench.measure.ResidentMemory;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.RuntimeProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** What it costs to reach the shared runtime, and how it bears a crowd. */
final class SharedRuntimeBenchmark {
    private static final int CALLERS = 50;
    private static final int CALLS = 20;
    private static final Duration REST = Duration.ofSeconds(10);

    private SharedRuntimeBenchmark() {}

    static void relay(ScratchUser scratch, BenchmarkReport report) {
        Environment environment = TestDisplay.start(scratch).environment();
        try (var user = new SharedRuntimeUser(scratch, environment)) {
            Map<String, Double> times = new InterleavedTimer()
                    .lap("relay", () -> InterleavedTimer.toToolList(user::relay))
                    .lap(
                            "xa11y",
                            () -> InterleavedTimer.toToolList(
                                    () -> PeerProduct.XA11Y.start(scratch, environment, "mcp")))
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
            report.note(
                    "One `deskhand call`, runtime warm", BenchmarkReport.millis(requireNonNull(times.get("call"))), "");
        }
    }

    /** The first crowd pays for loaded classes and compiled code, which stay; the level is what it leaves. */
    static void crowd(ScratchUser scratch, BenchmarkReport report) {
        try (var runtime =
                new RuntimeProcess(scratch, TestDisplay.start(scratch).environment())) {
            runtime.rest().ok("computer_screenshot", "{}");
            double fresh = ResidentMemory.resident(runtime.child().handle());
            long right = rush(runtime, "first");
            double before = rested(runtime);
            right += rush(runtime, "second") + rush(runtime, "third");
            double peak = ResidentMemory.resident(runtime.child().handle());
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
                    BenchmarkReport.number(after) + " MB",
                    "before them " + BenchmarkReport.number(before) + " MB",
                    BenchmarkReport.number(after / before) + "x",
                    "its level (1.1x)",
                    after <= before * 1.1);
            report.note(
                    "Resident memory as a crowd ends",
                    BenchmarkReport.number(peak) + " MB",
                    "before any crowd " + BenchmarkReport.number(fresh) + " MB");
        }
    }

    /** Each request asks for a picture of a width that no other in flight has. */
    private static long rush(RuntimeProcess runtime, String crowd) {
        var right = new AtomicLong();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, CALLERS)
                    .forEach(caller -> threads.execute(() -> {
                        ToolClient client = runtime.rest("Deskhand-Caller", crowd + caller);
                        for (int call = 0; call < CALLS; call++) {
                            int width = 100 + caller + call % 4 * CALLERS;
                            ToolReply reply = client.call("computer_screenshot", "{max_dimension: %s}", width);
                            right.addAndGet(reply.ok() && reply.picture().getWidth() == width ? 1 : 0);
                        }
                    }));
        }
        return right.get();
    }

    private static double rested(RuntimeProcess runtime) {
        Deadline.pause(REST);
        return ResidentMemory.resident(runtime.child().handle());
    }
}
