package dev.deskhand.agent.notification;

import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.failure.DoctorFinding;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Counts the notifications that went out, in a sliding window for each session and event. */
final class NotificationThrottle {
    static final long MIN_GAP_MILLIS = 1000;
    static final int MAX_KEYS = 4096;

    /** A window of no length lets everything through. */
    record Limit(long windowMillis, long most) {
        static final Limit DEFAULT = new Limit(3000, 3);

        Limit overriddenBy(DocumentNode block, Consumer<DoctorFinding> report, String... otherKeys) {
            block.expectKeys(
                    Stream.concat(Stream.of("windowMs", "maxPerWindow"), Stream.of(otherKeys))
                            .toList(),
                    report);
            return new Limit(
                    block.at("windowMs").whole(windowMillis, report),
                    Math.max(1, block.at("maxPerWindow").whole(most, report)));
        }
    }

    private final BoundedMap<Object, ArrayDeque<Long>> passed = BoundedMap.lastUsed(MAX_KEYS);

    synchronized boolean admits(Object key, Limit limit, long nowMillis) {
        if (limit.windowMillis() <= 0) {
            return true;
        }
        ArrayDeque<Long> times = passed.computeIfAbsent(key, _ -> new ArrayDeque<>(2));

        // A clock that was set back must not silence a session until it has caught up.
        times.removeIf(time -> time > nowMillis);
        if (!times.isEmpty() && nowMillis - times.getLast() < MIN_GAP_MILLIS) {
            return false;
        }
        times.removeIf(time -> nowMillis - time >= limit.windowMillis());
        return times.size() < limit.most() && times.add(nowMillis);
    }
}
