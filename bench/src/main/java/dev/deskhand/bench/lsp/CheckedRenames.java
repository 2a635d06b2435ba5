package dev.deskhand.bench.lsp;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.bench.measure.NpmPrograms;
import dev.deskhand.bench.measure.ResidentMemory;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A checked rename of a function that every file of a TypeScript project calls, beside one run of the compiler. */
final class CheckedRenames {
    private static final int FEW = 1_000;
    private static final int MANY = 10_000;
    private static final double ALLOWED_GROWTH = 12;

    private CheckedRenames() {}

    static void measure(ScratchUser scratch, BenchmarkReport report) {
        Environment environment = NpmPrograms.onPath(scratch.environment());
        ScratchUser.write(
                scratch.workspace().resolve("tsconfig.json"),
                "{\"compilerOptions\": {\"strict\": true, \"noEmit\": true, \"types\": []}}");
        double few;
        try (McpProcess deskhand = prepare(scratch, environment, FEW)) {
            Map<String, Double> medians = new InterleavedTimer()
                    .add("ours", renaming(deskhand, FEW))
                    .add("tsc", () -> scratch.run(environment, "tsc", "-p", "."))
                    .medians(1, 5);
            few = requireNonNull(medians.get("ours"));
            report.faster(title(FEW), few, "tsc", requireNonNull(medians.get("tsc")), 1);
        }
        try (McpProcess deskhand = prepare(scratch, environment, MANY)) {
            double many = requireNonNull(new InterleavedTimer()
                    .add("ours", renaming(deskhand, MANY))
                    .medians(1, 1)
                    .get("ours"));
            report.within(title(MANY), many, "in " + BenchmarkReport.number(FEW), few, ALLOWED_GROWTH);
            ProcessHandle process = deskhand.child().handle();
            double ours = ResidentMemory.resident(process);
            report.note(
                    "Resident memory after that",
                    BenchmarkReport.number(ours) + " MB",
                    "the server " + BenchmarkReport.number(ResidentMemory.residentTree(process) - ours) + " MB");
        }
    }

    private static McpProcess prepare(ScratchUser scratch, Environment environment, int files) {
        ScratchUser.write(
                scratch.workspace().resolve("src/shared.ts"),
                "export function name0(size: number): number {\n  return size + 1;\n}\n");
        for (int n = 1; n < files; n++) {
            ScratchUser.write(
                    scratch.workspace().resolve("src/part" + n / 20 + "/file" + n + ".ts"),
                    "import { name0 } from '../shared';\nexport const value" + n + ": number = name0(" + n + ");\n");
        }
        return McpProcess.deskhand(scratch, environment, "--tools", "lsp");
    }

    private static Runnable renaming(McpProcess deskhand, int files) {
        var round = new AtomicInteger();
        return () -> assertThat(deskhand.ok(
                                "lsp_rename",
                                "{filePath: 'src/shared.ts', line: 0, character: 16, newName: %s, apply: true}",
                                "name" + round.incrementAndGet())
                        .text())
                .contains("edits in " + files + " files", "No new errors in the " + files + " files");
    }

    private static String title(int files) {
        return "Checked rename that edits " + BenchmarkReport.number(files) + " TypeScript files";
    }
}
