package dev.deskhand.bench.soak;

import static java.util.Objects.requireNonNull;

import dev.deskhand.bench.measure.BenchmarkReport;
import dev.deskhand.bench.measure.InterleavedTimer;
import dev.deskhand.bench.measure.ResidentMemory;
import java.io.File;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToDoubleFunction;

/** The runtime's size over time. The first quarter pays for loaded and compiled code, so the level is the second's. */
final class ResourceSamples {
    private record Sample(double resident, double threads, double descriptors, double descendants) {}

    private final ProcessHandle runtime;
    private final DescendantProcesses offspring;
    private final List<Sample> samples = new CopyOnWriteArrayList<>();

    ResourceSamples(ProcessHandle runtime, DescendantProcesses offspring) {
        this.runtime = runtime;
        this.offspring = offspring;
    }

    void sample() {
        samples.add(new Sample(
                ResidentMemory.resident(runtime),
                entries("task"),
                entries("fd"),
                offspring.now().size()));
    }

    void report(BenchmarkReport report) {
        flat(report, "Resident MB", Sample::resident);
        flat(report, "Threads", Sample::threads);
        flat(report, "Descriptors", Sample::descriptors);
        flat(report, "Descendant processes", Sample::descendants);
    }

    @Override
    public String toString() {
        return samples.getLast().toString();
    }

    private void flat(BenchmarkReport report, String what, ToDoubleFunction<Sample> measure) {
        List<Double> values = samples.stream().map(measure::applyAsDouble).toList();
        int quarter = values.size() / 4;
        double level = InterleavedTimer.median(values.subList(quarter, 2 * quarter));
        double last = InterleavedTimer.median(values.subList(3 * quarter, values.size()));
        report.row(
                what + ", median of the last quarter",
                BenchmarkReport.number(last),
                "the second quarter " + BenchmarkReport.number(level),
                BenchmarkReport.number(last / level) + "x",
                "at most 1.1x",
                last <= 1.1 * level);
    }

    private double entries(String folder) {
        return requireNonNull(new File("/proc/" + runtime.pid(), folder).list(), "the runtime has died").length;
    }
}
