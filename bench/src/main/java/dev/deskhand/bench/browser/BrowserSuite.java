package dev.deskhand.bench.browser;

import dev.deskhand.bench.measure.BenchmarkSuite;
import java.util.LinkedHashMap;
import java.util.Map;

/** The benchmarks of the browser tools. */
public final class BrowserSuite implements BenchmarkSuite {
    @Override
    public Map<String, Part> parts() {
        var parts = new LinkedHashMap<String, Part>();
        parts.put("snapshot", PageSnapshotBenchmark::measure);
        parts.put("click", BrowserClickBenchmark::measure);
        parts.put("changes", BrowserClickBenchmark::measureObserved);
        parts.put("libraries", LibrarySnapshotBenchmark::measure);
        parts.put("failure", RequestLogBenchmark::measureDiagnosis);
        parts.put("polling", RequestLogBenchmark::measureMemory);
        parts.put("churn", BrowserRestartBenchmark::measure);
        return parts;
    }
}
