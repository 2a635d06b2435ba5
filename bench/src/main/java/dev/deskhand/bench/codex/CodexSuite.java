package dev.deskhand.bench.codex;

import dev.deskhand.bench.measure.BenchmarkSuite;
import java.util.LinkedHashMap;
import java.util.Map;

/** {@code scripts/bench codex}. */
public final class CodexSuite implements BenchmarkSuite {
    @Override
    public Map<String, Part> parts() {
        var parts = new LinkedHashMap<String, Part>();
        parts.put("list", SessionListBenchmark::measure);
        parts.put("engine", GraphScalingBenchmark::engine);
        parts.put("workers", GraphScalingBenchmark::workers);
        return parts;
    }
}
