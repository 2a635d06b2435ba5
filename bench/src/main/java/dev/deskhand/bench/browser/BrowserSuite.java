package dev.deskhand.bench.browser;

import dev.deskhand.bench.measure.Suite;
import java.util.LinkedHashMap;
import java.util.Map;

/** The benchmarks of the browser tools. */
public final class BrowserSuite implements Suite {
    @Override
    public Map<String, Part> parts() {
        var parts = new LinkedHashMap<String, Part>();
        parts.put("snapshot", Snapshots::measure);
        parts.put("click", Clicks::measure);
        parts.put("churn", Churn::measure);
        return parts;
    }
}
