package dev.deskhand.lsp.server;

import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The work that a server has under way, each piece holding back the answers that need it. */
final class ServerActivity {
    /** The key of work that is expected, and that the server has not announced yet. */
    static final String EXPECTED = "expected";

    private record Work(
            String title,
            ServerReadiness readiness,
            @Nullable Deadline lapses) {
        boolean holds(ServerReadiness wanted) {
            return wanted.compareTo(readiness) >= 0 && (lapses == null || !lapses.expired());
        }
    }

    private final Map<String, Work> underWay = new LinkedHashMap<>();
    private long begun;

    synchronized void begin(String key, String title, ServerReadiness readiness) {
        underWay.put(key, new Work(title, readiness, null));
        begun++;
    }

    /** Counts as work until it is ended, or until so long has passed that none seems to be coming. */
    synchronized void expect(String key, String title, ServerReadiness readiness, Duration atMost) {
        underWay.put(key, new Work(title, readiness, Deadline.after(atMost)));
    }

    synchronized void end(String key) {
        underWay.remove(key);
    }

    /** The title of some work that an answer would have to wait for. */
    synchronized Optional<String> holding(ServerReadiness readiness) {
        return underWay.values().stream()
                .filter(work -> work.holds(readiness))
                .map(Work::title)
                .findFirst();
    }

    /** How many pieces of work the server has announced so far. */
    synchronized long begun() {
        return begun;
    }
}
