package dev.deskhand.lsp.server;

import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The work that a server has under way, each piece holding back the answers that need it. */
final class Activity {
    /** The key of work that is foreseen, and that the server has not announced yet. */
    static final String FORESEEN = "foreseen";

    private record Work(String title, Need need, @Nullable Deadline lapses) {
        boolean holds(Need wanted) {
            return wanted.includes(need) && (lapses == null || !lapses.expired());
        }
    }

    private final Map<String, Work> underWay = new LinkedHashMap<>();
    private long begun;

    synchronized void begin(String key, String title, Need need) {
        underWay.put(key, new Work(title, need, null));
        begun++;
    }

    /** Counts as work until it is ended, or until so long has passed that none seems to be coming. */
    synchronized void foresee(String key, String title, Need need, Duration atMost) {
        underWay.put(key, new Work(title, need, Deadline.after(atMost)));
    }

    synchronized void end(String key) {
        underWay.remove(key);
    }

    /** The title of some work that an answer would have to wait for. */
    synchronized Optional<String> holding(Need need) {
        for (Work work : underWay.values()) {
            if (work.holds(need)) {
                return Optional.of(work.title());
            }
        }
        return Optional.empty();
    }

    /** How many pieces of work the server has announced so far. */
    synchronized long begun() {
        return begun;
    }
}
