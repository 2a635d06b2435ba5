package dev.deskhand.bench.tasks;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.BenchmarkSuite;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.SourceTree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** {@code scripts/bench tasks}. Scripts, not models, do the tasks; their transcripts go to {@code target/tasks}. */
public final class TasksSuite implements BenchmarkSuite {
    private static final double TARGET = 0.5;

    private record Entry(String name, TaskCost cost) {}

    @Override
    public Map<String, Part> parts() {
        var parts = new LinkedHashMap<String, Part>();
        parts.put("edit", (_, report) -> measure("Edit and save a file", EditTask::new, report));
        parts.put("settings", (_, report) -> measure("Settings dialog", SettingsTask::new, report));
        parts.put("form", (_, report) -> measure("Form of three pages", FormTask::new, report));
        parts.put("download", (_, report) -> measure("Open a download", DownloadTask::new, report));
        parts.put("rename", (_, report) -> measure("Rename across a project", RenameTask::new, report));
        return parts;
    }

    private static void measure(String title, Function<ScratchUser, BenchmarkTask> setUp, BenchmarkReport report) {
        var entries = new ArrayList<Entry>();
        for (int scripts = 1; entries.size() < scripts; ) {
            try (var scratch = new ScratchUser();
                    BenchmarkTask task = setUp.apply(scratch)) {
                scripts = task.scripts().size();
                entries.add(run(title, scratch, task, task.scripts().get(entries.size())));
            }
        }
        TaskCost ours = entries.getFirst().cost();
        List<Entry> peers = entries.subList(1, entries.size());
        // A peer that sees by pictures pays in pixels, so its few characters are no measure.
        List<Entry> readers =
                peers.stream().filter(peer -> peer.cost().pixels() == 0).toList();
        halved(report, title + ": calls", TaskCost::calls, ours, peers, peers);
        halved(report, title + ": characters", TaskCost::characters, ours, peers, readers);
        report.note(
                title + ": image pixels",
                BenchmarkReport.number((double) ours.pixels()),
                each(peers, cost -> BenchmarkReport.number((double) cost.pixels())));
        report.note(
                title + ": time",
                BenchmarkReport.millis(ours.millis()),
                each(peers, cost -> BenchmarkReport.millis(cost.millis())));
    }

    private static Entry run(String title, ScratchUser scratch, BenchmarkTask task, BenchmarkTask.Script script) {
        assertThatThrownBy(task::check, "the check fails before the task is done");
        try (var attempt = new TaskRun(scratch, task.environment(), script.contenders())) {
            try {
                script.steps().accept(attempt);
                await().untilAsserted(task::check);
            } finally {
                ScratchUser.write(
                        SourceTree.root().resolve("target/tasks").resolve(title + ", " + script.name() + ".txt"),
                        attempt.transcript());
            }
            return new Entry(script.name(), attempt.cost());
        }
    }

    private static void halved(
            BenchmarkReport report,
            String what,
            ToLongFunction<TaskCost> measure,
            TaskCost ours,
            List<Entry> peers,
            List<Entry> rivals) {
        double amount = (double) measure.applyAsLong(ours);
        String beside = each(peers, cost -> BenchmarkReport.number((double) measure.applyAsLong(cost)));
        rivals.stream()
                .mapToLong(rival -> measure.applyAsLong(rival.cost()))
                .min()
                .ifPresentOrElse(
                        best -> report.row(
                                what,
                                BenchmarkReport.number(amount),
                                beside,
                                BenchmarkReport.number(amount / best) + "x the best",
                                "at most " + TARGET + "x",
                                amount <= TARGET * best),
                        () -> report.note(what, BenchmarkReport.number(amount), beside));
    }

    private static String each(List<Entry> peers, Function<TaskCost, String> figure) {
        return peers.isEmpty()
                ? "no peer can"
                : peers.stream()
                        .map(peer -> peer.name() + " " + figure.apply(peer.cost()))
                        .collect(Collectors.joining("; "));
    }
}
