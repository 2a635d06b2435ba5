package dev.deskhand.bench.hooks;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.BenchmarkSuite;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.bench.measure.ResidentMemory;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ProbeWindow;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SharedRuntimeUser;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.TestDisplay;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** {@code scripts/bench hooks}. */
public final class HooksSuite implements BenchmarkSuite {
    private static final int SESSIONS = 10_000;
    private static final int AT_ONCE = 20;
    /** The target is still handling a click when the call returns, which would count against whoever comes next. */
    private static final Duration SETTLE = Duration.ofMillis(3);

    private static final Duration REST = Duration.ofSeconds(7);

    @Override
    public Map<String, Part> parts() {
        var parts = new LinkedHashMap<String, Part>();
        parts.put("click", HooksSuite::click);
        parts.put("events", HooksSuite::events);
        parts.put("sessions", HooksSuite::sessions);
        return parts;
    }

    /** Without a role or a {@code hooks} block a call skips the chain, which gives the baseline. */
    private static void click(ScratchUser scratch, BenchmarkReport report) {
        writeRoles(scratch);
        TestDisplay display = TestDisplay.start(scratch);
        Environment environment = display.environment();
        JsonNode point = TestArguments.of("{x: 200, y: 200}");
        var _ = ProbeWindow.titled("Target").at(100, 100).start(display);
        try (McpProcess bare = McpProcess.deskhand(scratch, environment);
                McpProcess twin = McpProcess.deskhand(scratch, environment);
                McpProcess empty = McpProcess.deskhand(scratch, environment, "--role", "empty");
                McpProcess hooked = McpProcess.deskhand(scratch, environment, "--role", "hooked")) {
            Map<String, Double> times = new InterleavedTimer()
                    .before(() -> LockSupport.parkNanos(SETTLE.toNanos()))
                    .lap("twin", () -> InterleavedTimer.call(twin, "computer_click", point))
                    .lap("bare", () -> InterleavedTimer.call(bare, "computer_click", point))
                    .lap("empty", () -> InterleavedTimer.call(empty, "computer_click", point))
                    .lap("hooked", () -> InterleavedTimer.call(hooked, "computer_click", point))
                    .medians(300, 300);
            assertThat(hooked.ok("computer_click", "{x: 200, y: 200}").text()).contains("call 601");
            double without = requireNonNull(times.get("bare"));
            double chain = requireNonNull(times.get("empty"));
            report.within("A click through a role's empty chain", chain, "no chain", without, 1.05);
            report.note(
                    "The same with no chain, in a second process",
                    BenchmarkReport.millis(requireNonNull(times.get("twin"))),
                    "");
            report.atMost(
                    "What a JavaScript hook adds to a click",
                    requireNonNull(times.get("hooked")) - chain,
                    "ms",
                    "the click " + BenchmarkReport.millis(chain),
                    2);
        }
    }

    private static void events(ScratchUser scratch, BenchmarkReport report) {
        writeRoles(scratch);
        Path input = ScratchUser.write(scratch.root().resolve("input.json"), """
                {"hook_event_name": "PostToolUse", "session_id": "s", "tool_name": "Bash", "tool_response": "some output"}""");
        try (var _ = new SharedRuntimeUser(scratch, scratch.environment());
                McpProcess adapter = adapter(scratch)) {
            JsonNode after = event("s", "after");
            double adapted = requireNonNull(new InterleavedTimer()
                    .add("event", () -> adapter.request("event", after).required("result"))
                    .medians(1000, 1000)
                    .get("event"));
            report.note(
                    "A host's tool event through an adapter and a JavaScript hook",
                    BenchmarkReport.millis(adapted),
                    "");
            String[] command = {
                "sh", "-c", "exec \"$0\" hook codex --role hooked <\"$1\"", "" + SourceTree.launcher(), "" + input
            };
            double spawned = requireNonNull(new InterleavedTimer()
                    .add(
                            "hook",
                            () -> assertThat(scratch.run(scratch.environment(), command))
                                    .contains("call "))
                    .medians(2, 15)
                    .get("hook"));
            report.note("The same through one `deskhand hook codex`", BenchmarkReport.millis(spawned), "");
        }
    }

    /** The first sessions pay for compiled code and fill the table of sessions; the level is what they leave. */
    private static void sessions(ScratchUser scratch, BenchmarkReport report) {
        writeRoles(scratch);
        try (var user = new SharedRuntimeUser(scratch, scratch.environment());
                McpProcess adapter = adapter(scratch)) {
            double before = memoryAfter(0, SESSIONS / 2, adapter, user);
            double after = memoryAfter(SESSIONS, SESSIONS, adapter, user);
            report.row(
                    "Resident memory of the runtime and Node after 10,000 more sessions",
                    BenchmarkReport.number(after) + " MB",
                    "after the first 5,000 " + BenchmarkReport.number(before) + " MB",
                    BenchmarkReport.number(after / before) + "x",
                    "its level (1.1x)",
                    after <= before * 1.1);
        }
    }

    /** Every other session is abandoned without a word, as hosts do. */
    private static double memoryAfter(int first, int count, McpProcess adapter, SharedRuntimeUser user) {
        try (var threads = Executors.newFixedThreadPool(AT_ONCE)) {
            IntStream.range(first, first + count)
                    .mapToObj(number -> CompletableFuture.runAsync(() -> converse(number, adapter), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        ProcessHandle runtime = user.runtime();
        Deadline.pause(REST);
        return ResidentMemory.residentTree(runtime);
    }

    private static void converse(int number, McpProcess adapter) {
        String id = "s" + number;
        adapter.request("event", event(id, "user")).required("result");
        adapter.request("tools/call", TestArguments.of("{name: 'computer_sessions', session: {id: %s}}", id))
                .required("result");
        assertThat(adapter.request("event", event(id, "system")).toString()).contains("call ");
        adapter.request("event", event(id, "idle")).required("result");
        if (number % 2 == 0) {
            adapter.request("event", event(id, "ended")).required("result");
        }
    }

    private static JsonNode event(String session, String type) {
        return TestArguments.of(
                "{type: %s, session: {id: %s}, text: '|plan| Some text.', tool: 'bash', output: 'some output'}",
                type, session);
    }

    private static McpProcess adapter(ScratchUser scratch) {
        return new McpProcess(scratch.start(
                scratch.environment(), SourceTree.launcher().toString(), "hook", "pi", "--role", "hooked"));
    }

    private static void writeRoles(ScratchUser scratch) {
        Path roles = new UserFolders(scratch.environment()).config().resolve("roles");
        ScratchUser.write(roles.resolve("empty/role.yaml"), "{name: Empty, prompt: Work., hooks: {custom: []}}");
        ScratchUser.write(roles.resolve("hooked/role.yaml"), """
                {name: Hooked, prompt: Work., hooks: {custom: [{name: count, module: count.js, events: [tool.execute.after]}]}}""");
        ScratchUser.write(
                roles.resolve("hooked/count.js"),
                "let calls = 0; export const onToolAfter = (ctx) => ctx.inject(`call ${++calls}`);");
    }
}
