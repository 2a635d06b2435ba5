package dev.deskhand.bench.serve;

import dev.deskhand.bench.measure.Suite;
import java.util.LinkedHashMap;
import java.util.Map;

/** {@code scripts/bench serve}. */
public final class ServeSuite implements Suite {
    @Override
    public Map<String, Part> parts() {
        var parts = new LinkedHashMap<String, Part>();
        parts.put("relay", Sharing::relay);
        parts.put("crowd", Sharing::crowd);
        parts.put("screencast", Screencasting::measure);
        return parts;
    }
}
