package dev.deskhand.bench.serve;

import dev.deskhand.bench.measure.BenchmarkSuite;
import java.util.LinkedHashMap;
import java.util.Map;

/** {@code scripts/bench serve}. */
public final class ServeSuite implements BenchmarkSuite {
    @Override
    public Map<String, Part> parts() {
        var parts = new LinkedHashMap<String, Part>();
        parts.put("relay", SharedRuntimeBenchmark::relay);
        parts.put("crowd", SharedRuntimeBenchmark::crowd);
        parts.put("screencast", ScreencastBenchmark::measure);
        return parts;
    }
}
