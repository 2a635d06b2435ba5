package dev.deskhand.bench.desktop;

import dev.deskhand.bench.measure.Suite;
import java.util.LinkedHashMap;
import java.util.Map;

/** {@code scripts/bench desktop}. */
public final class DesktopSuite implements Suite {
    @Override
    public Map<String, Part> parts() {
        var parts = new LinkedHashMap<String, Part>();
        parts.put("screenshots", Screenshots::speed);
        parts.put("input", Typing::speed);
        parts.put("exactness", Typing::exactness);
        parts.put("start", Starting::toToolList);
        parts.put("sandbox", Starting::sandbox);
        parts.put("memory", Screenshots::memory);
        return parts;
    }
}
