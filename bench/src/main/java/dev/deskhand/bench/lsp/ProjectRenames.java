package dev.deskhand.bench.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.NpmPrograms;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.text.Texts;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ToolReply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Renames symbols drawn at random in a copy of a real project, one after another, and has the project's own check judge
 * each. {@code BENCH_PROJECT} is the folder, {@code BENCH_CHECK} the shell command, and {@code BENCH_SEED} picks another
 * draw.
 */
final class ProjectRenames {
    private static final int RENAMES = 30;
    private static final String SUFFIX = "Zq";
    private static final Pattern SOURCE = Pattern.compile("\\.(tsx?|py|go|java|rs|c|h)$");
    private static final Pattern PASSED_OVER =
            Pattern.compile("(^|/)(\\.|node_modules/|dist/|docs?\\b|tests?/)|[._]test\\.");
    private static final Pattern DECLARATION = Pattern.compile(
            "(?:\\b(?:function|class|interface|type|enum|const|let|var|def|fn|struct|func(?: \\([^)]*\\))?) +|^\\s+|self\\.|^\\w[\\w *]* \\**)"
                    + "(?!__|constructor|main\\b|init\\b)([A-Za-z_]\\w{2,})(?=\\??[(:<]| [={*\\[a-z])");

    private record Candidate(String file, int line, int character, String name) {}

    private final ScratchUser scratch;
    private final Environment environment;
    private final String check;

    private ProjectRenames(ScratchUser scratch, String check) {
        this.scratch = scratch;
        this.check = check;
        environment = scratch.environment().with("PATH", System.getenv("PATH"));
    }

    static void measure(ScratchUser scratch, BenchmarkReport report) {
        String folder = System.getenv("BENCH_PROJECT");
        String check = System.getenv("BENCH_CHECK");
        if (folder == null || check == null) {
            report.note("Renames in a real project", "not run", "set BENCH_PROJECT and BENCH_CHECK");
            return;
        }
        scratch.run(
                scratch.environment(),
                "cp",
                "-a",
                folder + "/.",
                scratch.workspace().toString());
        var random = new Random(Long.parseLong(Objects.requireNonNullElse(System.getenv("BENCH_SEED"), "1")));
        new ProjectRenames(scratch, check).run(String.valueOf(Path.of(folder).getFileName()), random, report);
    }

    private void run(String project, Random random, BenchmarkReport report) {
        McpProcess deskhand = McpProcess.deskhand(scratch, NpmPrograms.onPath(environment), "--tools", "lsp");
        List<String> findings = findings();
        int renamed = 0;
        int refused = 0;
        int broken = 0;
        while (renamed + refused + broken < RENAMES) {
            Map<String, String> sources = sources();
            Candidate drawn = draw(deskhand, sources, random);
            long began = System.nanoTime();
            ToolReply reply = deskhand.call(
                    "lsp_rename",
                    "{filePath: %s, line: %s, character: %s, newName: %s, apply: true}",
                    drawn.file(),
                    drawn.line(),
                    drawn.character(),
                    drawn.name() + SUFFIX);
            long millis = Duration.ofNanos(System.nanoTime() - began).toMillis();
            boolean written = !sources().equals(sources);
            List<String> now = written ? findings() : findings;
            var added = new ArrayList<>(now);
            findings.forEach(added::remove);
            findings = now;
            boolean sound = added.isEmpty() && written == reply.ok();
            renamed += sound && reply.ok() ? 1 : 0;
            refused += sound && !reply.ok() ? 1 : 0;
            broken += sound ? 0 : 1;
            System.err.println("== " + drawn + ", " + millis + " ms" + (sound ? "" : ", BROKEN: " + added) + "\n"
                    + Texts.cut(reply.text(), 1500));
        }
        report.row(
                RENAMES + " random renames in " + project,
                renamed + " renamed",
                refused + " refused",
                broken + " broken",
                "none broken, under a tenth refused",
                broken == 0 && refused * 10 < RENAMES);
    }

    /** What looks like a declaration counts once the server calls it its own definition. */
    private static Candidate draw(McpProcess deskhand, Map<String, String> sources, Random random) {
        var candidates = new ArrayList<Candidate>();
        sources.forEach((file, text) -> {
            List<String> lines =
                    PASSED_OVER.matcher(file).find() ? List.of() : text.lines().toList();
            IntStream.range(0, lines.size())
                    .forEach(n -> DECLARATION
                            .matcher(lines.get(n))
                            .results()
                            .forEach(found -> candidates.add(new Candidate(file, n, found.start(1), found.group(1)))));
        });
        Collections.shuffle(candidates, random);
        return candidates.stream()
                .filter(one -> !one.name().endsWith(SUFFIX))
                .filter(one -> deskhand.call(
                                "lsp_goto_definition",
                                "{filePath: %s, line: %s, character: %s}",
                                one.file(),
                                one.line(),
                                one.character())
                        .text()
                        .contains("1. " + one.file() + " L" + one.line() + ":" + one.character() + "-"))
                .findFirst()
                .orElseThrow();
    }

    /** The lines that the check prints, without what a harmless rename changes in them. */
    private List<String> findings() {
        ScratchUser.Ran ran = scratch.attempt(NpmPrograms.onPath(environment), "sh", "-c", "exec 2>&1; " + check);
        return Stream.concat(
                        Stream.of(ran.code() == 0 ? "" : "failed"), ran.output().lines())
                .map(line -> line.replace(SUFFIX, "").replaceAll("\\d+", ""))
                .toList();
    }

    private Map<String, String> sources() {
        var sources = new TreeMap<String, String>();
        try (Stream<Path> files = Files.walk(scratch.workspace())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = scratch.workspace().relativize(file).toString();
                if (SOURCE.matcher(name).find() && !name.startsWith(".") && !name.contains("node_modules/")) {
                    sources.put(name, new String(Files.readAllBytes(file), UTF_8));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sources;
    }
}
