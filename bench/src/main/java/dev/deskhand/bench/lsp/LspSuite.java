package dev.deskhand.bench.lsp;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.BenchmarkSuite;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.bench.measure.NpmPrograms;
import dev.deskhand.bench.measure.ResidentMemory;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestArguments;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The language tools through {@code deskhand mcp}, beside a second copy of the same server asked directly. */
public final class LspSuite implements BenchmarkSuite {
    private static final double ALLOWED_EXTRA_MILLIS = 3;
    private static final double ALLOWED_GROWTH_MB = 1;
    private static final int FILES_PER_FOLDER = 20;
    private static final int TOUCHED = 5_000;
    private static final int SETTLED = 1_000;

    @Override
    public Map<String, Part> parts() {
        var parts = new LinkedHashMap<String, Part>();
        parts.put("hover-1000", (scratch, report) -> hover(scratch, report, 1_000));
        parts.put("hover-10000", (scratch, report) -> hover(scratch, report, 10_000));
        parts.put("memory", LspSuite::memory);
        parts.put("rename", CheckedRenames::measure);
        parts.put("project", ProjectRenames::measure);
        return parts;
    }

    private static void hover(ScratchUser scratch, BenchmarkReport report, int files) {
        Path root = scratch.workspace();
        ScratchUser.write(
                root.resolve("tsconfig.json"), "{\"compilerOptions\": {\"lib\": [\"es2020\"], \"types\": []}}");
        IntStream.range(0, files).forEach(n -> ScratchUser.write(file(scratch, n, "ts"), typeScript(n)));
        Path target = file(scratch, 0, "ts");
        String uri = target.toUri().toString();

        McpProcess deskhand = McpProcess.deskhand(scratch, environment(scratch), "--tools", "lsp");
        JsonNode ours = TestArguments.of("{filePath: %s, line: 0, character: 17}", target);
        assertThat(deskhand.ok("lsp_hover", ours.toString()).text()).contains("function work0");

        var direct = new DirectLspClient(
                scratch.start(environment(scratch), "typescript-language-server", "--stdio"),
                root,
                TestArguments.of("{disableAutomaticTypingAcquisition: true, tsserver: {useSyntaxServer: 'never'}}"));
        direct.tell(
                "textDocument/didOpen",
                TestArguments.of(
                        "{textDocument: {uri: %s, languageId: 'typescript', version: 1, text: %s}}",
                        uri, typeScript(0)));
        JsonNode theirs = TestArguments.of("{textDocument: {uri: %s}, position: {line: 0, character: 17}}", uri);
        assertThat(direct.request("textDocument/hover", theirs).toString()).contains("function work0");

        Map<String, Double> medians = new InterleavedTimer()
                .lap("ours", () -> InterleavedTimer.call(deskhand, "lsp_hover", ours))
                .add("direct", () -> direct.request("textDocument/hover", theirs))
                .medians(100, 500);
        double through = requireNonNull(medians.get("ours"));
        double bare = requireNonNull(medians.get("direct"));
        report.row(
                "Warm hover, " + BenchmarkReport.number(files) + " TypeScript files",
                BenchmarkReport.millis(through),
                "the server alone " + BenchmarkReport.millis(bare),
                BenchmarkReport.millis(through - bare) + " more",
                "at most " + BenchmarkReport.millis(ALLOWED_EXTRA_MILLIS) + " more",
                through - bare <= ALLOWED_EXTRA_MILLIS);
    }

    /** Each file is rewritten and then hovered, so it passes through the watcher and the open documents. */
    private static void memory(ScratchUser scratch, BenchmarkReport report) {
        IntStream.range(0, TOUCHED).forEach(n -> ScratchUser.write(file(scratch, n, "c"), "int before;\n"));
        McpProcess deskhand = McpProcess.deskhand(scratch, environment(scratch), "--tools", "lsp");
        ProcessHandle process = deskhand.child().handle();
        double heapEarly = 0;
        double residentEarly = 0;
        double serverEarly = 0;
        for (int n = 0; n < TOUCHED; n++) {
            if (n == SETTLED) {
                heapEarly = liveHeap(scratch, process);
                residentEarly = ResidentMemory.resident(process);
                serverEarly = ResidentMemory.residentTree(process) - residentEarly;
            }
            Path file = ScratchUser.write(file(scratch, n, "c"), "int after" + n + ";\n");
            assertThat(deskhand.ok("lsp_hover", "{filePath: %s, line: 0, character: 5}", file)
                            .text())
                    .contains("after" + n);
        }
        double heap = liveHeap(scratch, process);
        double resident = ResidentMemory.resident(process);
        String span = " from file " + BenchmarkReport.number(SETTLED) + " to " + BenchmarkReport.number(TOUCHED);
        report.atMost(
                "Growth of the live heap" + span, heap - heapEarly, "MB", change(heapEarly, heap), ALLOWED_GROWTH_MB);
        report.note(
                "Resident memory" + span,
                change(residentEarly, resident),
                "clangd " + change(serverEarly, ResidentMemory.residentTree(process) - resident));
    }

    private static String change(double from, double to) {
        return BenchmarkReport.number(from) + " to " + BenchmarkReport.number(to) + " MB";
    }

    /** The histogram follows a full collection, and its last line ends with the total in bytes. */
    private static double liveHeap(ScratchUser scratch, ProcessHandle process) {
        String jcmd = Path.of(System.getProperty("java.home"), "bin/jcmd").toString();
        String histogram = scratch.run(scratch.environment(), jcmd, "" + process.pid(), "GC.class_histogram")
                .strip();
        return Double.parseDouble(histogram.substring(histogram.lastIndexOf(' ') + 1)) / (1 << 20);
    }

    private static Path file(ScratchUser scratch, int number, String extension) {
        return scratch.workspace().resolve("src/part" + number / FILES_PER_FOLDER + "/file" + number + "." + extension);
    }

    private static String typeScript(int number) {
        return "export function work" + number + "(size: number): number {\n  return size + 1;\n}\n";
    }

    private static Environment environment(ScratchUser scratch) {
        return NpmPrograms.onPath(scratch.environment());
    }
}
