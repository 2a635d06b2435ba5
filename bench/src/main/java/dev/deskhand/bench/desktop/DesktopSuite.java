package dev.deskhand.bench.desktop;

import dev.deskhand.bench.measure.BenchmarkSuite;
import java.util.LinkedHashMap;
import java.util.Map;

/** {@code scripts/bench desktop}. */
public final class DesktopSuite implements BenchmarkSuite {
    @Override
    public Map<String, Part> parts() {
        var parts = new LinkedHashMap<String, Part>();
        parts.put("screenshots", ScreenshotBenchmark::speed);
        parts.put("input", InputBenchmark::speed);
        parts.put("exactness", InputBenchmark::exactness);
        parts.put("start", StartupBenchmark::toToolList);
        parts.put("sandbox", StartupBenchmark::sandbox);
        parts.put("memory", ScreenshotBenchmark::memory);
        return parts;
    }
}
