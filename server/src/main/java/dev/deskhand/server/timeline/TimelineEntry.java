package dev.deskhand.server.timeline;

import dev.deskhand.ui.geometry.Point;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One call.
 *
 * @param started in milliseconds since 1970
 * @param outcome nothing while it runs
 */
public record TimelineEntry(
        long id,
        String caller,
        String tool,
        Map<String, String> arguments,
        long started,
        @Nullable Outcome outcome) {

    /**
     * How a call ended.
     *
     * @param code of the failure, if it failed
     * @param point where on the screen it pointed
     */
    public record Outcome(
            long millis,
            @Nullable String code,
            String text,
            @Nullable String session,
            @Nullable Point point,
            boolean image) {}

    TimelineEntry ended(Outcome how) {
        return new TimelineEntry(id, caller, tool, arguments, started, how);
    }
}
