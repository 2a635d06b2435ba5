package dev.deskhand.bench.elements;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The text of a full terminal from its pixels. Each round has new text, so that nothing is remembered. */
final class RecognitionBenchmark {
    private static final int ROUNDS = 5;
    private static final List<String> WORDS = List.of(
            "error:",
            "warning",
            "README.md",
            "/usr/local/bin",
            "commit",
            "(HEAD",
            "->",
            "main)",
            "drwxr-xr-x",
            "root",
            "Jan",
            "build",
            "failed",
            "with",
            "exit",
            "code",
            "--verbose",
            "src/Query.java",
            "[INFO]",
            "tests",
            "run,",
            "user@host:~$",
            "grep",
            "\"needle\"",
            "x=y+1;",
            "50%",
            "of",
            "the",
            "Zone_B",
            "{ok}");

    private RecognitionBenchmark() {}

    static void measure(ScratchUser scratch, BenchmarkReport report) {
        try (TestDisplay display = TestDisplay.start(scratch, 1280, 800);
                McpProcess deskhand = McpProcess.deskhand(scratch, display.environment())) {
            terminal("xterm's own font", List.of(), scratch, display, deskhand, report);
            terminal(
                    "DejaVu Sans Mono",
                    List.of("-fa", "DejaVu Sans Mono", "-fs", "11", "-rv"),
                    scratch,
                    display,
                    deskhand,
                    report);
        }
    }

    private static void terminal(
            String font,
            List<String> options,
            ScratchUser scratch,
            TestDisplay display,
            McpProcess deskhand,
            BenchmarkReport report) {
        var ours = new Score();
        var theirs = new Score();
        for (int round = -1; round < ROUNDS; round++) {
            String text = screenful(new Random(font.hashCode() + round));
            String title = "terminal" + options.size() + "." + round;
            Path file = ScratchUser.write(scratch.workspace().resolve("screen.txt"), text);
            var command = new ArrayList<>(List.of("xterm", "-geometry", "80x24"));
            command.addAll(options);
            command.addAll(List.of(
                    "-e", "sh", "-c", "cat \"$0\"; printf '\\033]2;%s\\007' \"$1\"; exec cat", file.toString(), title));
            try (var _ = display.start(command.toArray(String[]::new))) {
                long window = deskhand.ok("computer_wait", "{window: %s, timeout_ms: 60000}", title)
                        .number("window_id");
                deskhand.ok("computer_wait", "{idle: true, timeout_ms: 60000}");
                String picture = deskhand.ok("computer_screenshot", "{window_id: %s, max_dimension: 0}", window)
                        .string("path");
                ours.add(
                        round,
                        text,
                        () -> deskhand.ok("computer_read", "{window_id: %s}", window)
                                .text()
                                .replaceFirst("(?s).*? characters:\n", "")
                                .replaceFirst("\n\\[doubtful.*", ""));
                theirs.add(round, text, () -> display.run("tesseract", picture, "-", "--psm", "6"));
            }
        }
        report.within(
                "Text of an 80x24 terminal from pixels, " + font,
                InterleavedTimer.median(ours.millis),
                "the tesseract command",
                InterleavedTimer.median(theirs.millis),
                1);
        report.note("Its characters that are right", ours.share(), "the tesseract command " + theirs.share());
    }

    private static String screenful(Random random) {
        return IntStream.range(0, 24)
                .mapToObj(_ -> Stream.generate(() -> random.nextInt(4) > 0
                                ? WORDS.get(random.nextInt(WORDS.size()))
                                : Integer.toString(random.nextInt(1 << 24), random.nextBoolean() ? 10 : 16))
                        .limit(30)
                        .collect(Collectors.joining(" "))
                        .substring(0, 78))
                .collect(Collectors.joining("\n"));
    }

    /** Counts slips as the fewest characters to add, drop or change, white space aside. */
    private static final class Score {
        final List<Double> millis = new ArrayList<>();
        private int characters;
        private int slips;

        /** A negative round only warms up. */
        void add(int round, String shown, Supplier<String> reading) {
            var read = new StringBuilder();
            double took = InterleavedTimer.millis(() -> read.append(reading.get()));
            if (round >= 0) {
                String wanted = shown.replaceAll("\\s", "");
                millis.add(took);
                characters += wanted.length();
                slips += Spelling.distance(wanted, read.toString().replaceAll("\\s", ""));
            }
        }

        String share() {
            return BenchmarkReport.number(100.0 * (characters - slips) / characters) + "%";
        }
    }
}
