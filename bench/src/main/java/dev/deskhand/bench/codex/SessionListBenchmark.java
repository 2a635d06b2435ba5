package dev.deskhand.bench.codex;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.codex.CodexUser;
import dev.deskhand.testkit.codex.RawCodexClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** {@code session_list} over MCP, beside the request to Codex that gives the same threads. */
final class SessionListBenchmark {
    private static final int THREADS = 1000;
    private static final String QUERY = "{limit: %s, cwd: %s, cursor: %s, sortKey: 'updated_at', modelProviders: [],"
            + " sourceKinds: ['cli', 'vscode', 'exec', 'appServer', 'subAgent']}";

    private SessionListBenchmark() {}

    static void measure(ScratchUser scratch, BenchmarkReport report) {
        try (var user = new CodexUser(scratch)) {
            populate(scratch, user);
            RawCodexClient raw = user.start();
            int found = 0;
            JsonNode cursor = NullNode.getInstance();
            do {
                JsonNode page = raw.request("thread/list", QUERY, 100, scratch.workspace(), cursor);
                found += page.path("data").size();
                cursor = page.path("nextCursor");
            } while (cursor.isString());
            assertThat(found).isEqualTo(THREADS);
            McpProcess ours = McpProcess.deskhand(scratch, user.environment());
            double first = InterleavedTimer.call(ours, "session_list", Json.object());
            assertThat(ours.ok("session_list", "{}").metadata().path("sessions"))
                    .hasSize(20);
            Map<String, Double> times = new InterleavedTimer()
                    .lap("ours", () -> InterleavedTimer.call(ours, "session_list", Json.object()))
                    .add(
                            "raw",
                            () -> raw.request("thread/list", QUERY, 20, scratch.workspace(), NullNode.getInstance()))
                    .medians(20, 60);
            report.within(
                    "List 20 of 1,000 threads",
                    requireNonNull(times.get("ours")),
                    "raw thread/list",
                    requireNonNull(times.get("raw")),
                    2);
            report.note("The first listing, which starts Codex", BenchmarkReport.millis(first), "");
        }
    }

    /** Codex records one thread; the others are copies of its file, which Codex indexes when it next starts. */
    private static void populate(ScratchUser scratch, CodexUser user) {
        String id;
        Path file;
        try (RawCodexClient codex = user.start()) {
            id = codex.thread(scratch.workspace());
            codex.turn(id, "Describe this project");
            file = Path.of(codex.request("thread/read", "{threadId: %s}", id)
                    .at("/thread/path")
                    .asString());
        }
        try (Stream<Path> state = Files.list(requireNonNull(user.config().getParent()))) {
            String recorded = Files.readString(file);
            for (int i = 1; i < THREADS; i++) {
                String other = id.substring(0, 24) + "%012x".formatted(i);
                Path copy = ScratchUser.write(Path.of(file.toString().replace(id, other)), recorded.replace(id, other));
                var _ = copy.toFile().setLastModified(System.currentTimeMillis() - i * 60_000L);
            }
            state.filter(one -> one.toString().contains(".sqlite"))
                    .forEach(one -> one.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
