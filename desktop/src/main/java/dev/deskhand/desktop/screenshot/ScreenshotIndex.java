package dev.deskhand.desktop.screenshot;

import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.ScreenLayout;
import dev.deskhand.desktop.session.DesktopSession;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The geometry of one session's recent screenshots, by id. It keeps no pixels. */
public final class ScreenshotIndex {
    static final int CAPACITY = 64;
    static final Duration LIFETIME = Duration.ofMinutes(10);

    /** What is needed to act on a screenshot later. */
    public record Entry(
            Viewport viewport,
            ScreenLayout layout,
            @Nullable Long window,
            Instant taken) {}

    private final InstantSource clock;
    private final SequencedMap<String, Entry> entries = BoundedMap.newest(CAPACITY);

    ScreenshotIndex(InstantSource clock) {
        this.clock = clock;
    }

    public static ScreenshotIndex of(DesktopSession session) {
        return session.attachment(ScreenshotIndex.class, () -> new ScreenshotIndex(InstantSource.system()));
    }

    /** Returns the new id: short, because a model repeats it in every click, and random, so that none is ever reused. */
    public synchronized String add(DesktopScreenshot shot) {
        String id = "s" + Long.toString(ThreadLocalRandom.current().nextLong(1L << 37, 1L << 41), Character.MAX_RADIX);
        CaptureArea captured = shot.captured();
        entries.put(
                id,
                new Entry(shot.viewport(), captured.layout(), captured.target().window(), clock.instant()));
        return id;
    }

    public synchronized Entry get(String id) {
        Entry entry = entries.get(id);
        if (entry == null || !isFresh(entry)) {
            String why = entry == null ? " is not among this session's last " + CAPACITY : " is over ten minutes old";
            throw new Failure(Code.STALE_SCREENSHOT, "screenshot " + Texts.quote(id) + why, "take a new screenshot");
        }
        return entry;
    }

    /** The id of the latest screenshot, if its pixels are not screen coordinates. */
    public synchronized Optional<String> latestNeedingMapping() {
        return Optional.ofNullable(entries.lastEntry())
                .filter(latest -> isFresh(latest.getValue())
                        && !latest.getValue().viewport().isIdentity())
                .map(Map.Entry::getKey);
    }

    private boolean isFresh(Entry entry) {
        return clock.instant().isBefore(entry.taken().plus(LIFETIME));
    }
}
