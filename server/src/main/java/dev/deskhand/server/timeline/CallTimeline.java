package dev.deskhand.server.timeline;

import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.time.Cancellation;
import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Result;
import dev.deskhand.ui.geometry.Point;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Notes every call. Images are kept as they were returned, so that a call pays for no scaling. */
public final class CallTimeline implements Interceptor {
    public static final int MAX_ENTRIES = 300;
    public static final int MAX_IMAGE_BYTES = 8 << 20;

    /** The entries that began or ended after some version, oldest first, and the version that they lead up to. */
    public record Changes(List<TimelineEntry> entries, long version) {}

    private record Kept(TimelineEntry entry, long version) {}

    private final Map<Long, Kept> entries = BoundedMap.newest(MAX_ENTRIES, (id, _) -> dropImage(id));
    private final SequencedMap<Long, Result.Image> images = new LinkedHashMap<>();
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private long imageBytes;
    private long version;

    @Override
    public Result intercept(Call call, Chain chain) {
        var summary = new RedactedCall(call);
        TimelineEntry entry = begin(call, summary);
        listeners.forEach(Runnable::run);
        long began = System.nanoTime();
        Result result = chain.proceed(call);
        Map<String, @Nullable Object> facts = result.metadata();
        var outcome = new TimelineEntry.Outcome(
                Duration.ofNanos(System.nanoTime() - began).toMillis(),
                result.failure().map(why -> why.code().wireName()).orElse(null),
                summary.of(result),
                facts.get("session_id") instanceof String session ? session : null,
                facts.get("x") instanceof Integer x && facts.get("y") instanceof Integer y ? new Point(x, y) : null,
                !result.images().isEmpty());
        end(entry.ended(outcome), result.images());
        listeners.forEach(Runnable::run);
        return result;
    }

    /** The listener runs on the call's thread and must not block. */
    public Cancellation.Registration onChange(Runnable listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    public synchronized Changes since(long seen) {
        return new Changes(
                entries.values().stream()
                        .filter(kept -> kept.version() > seen)
                        .map(Kept::entry)
                        .toList(),
                version);
    }

    /** The last image of a call's result, until newer ones have pushed it out. */
    public synchronized Optional<Result.Image> image(long id) {
        return Optional.ofNullable(images.get(id));
    }

    private synchronized TimelineEntry begin(Call call, RedactedCall summary) {
        version++;
        var entry = new TimelineEntry(
                version, call.caller().id(), call.tool().name(), summary.arguments(), System.currentTimeMillis(), null);
        entries.put(entry.id(), new Kept(entry, version));

        return entry;
    }

    private synchronized void end(TimelineEntry entry, List<Result.Image> returned) {
        if (entries.replace(entry.id(), new Kept(entry, ++version)) == null
                || returned.isEmpty()
                || returned.getLast().data().length > MAX_IMAGE_BYTES) {
            return;
        }
        images.put(entry.id(), returned.getLast());
        imageBytes += returned.getLast().data().length;
        while (imageBytes > MAX_IMAGE_BYTES) {
            dropImage(images.firstEntry().getKey());
        }
    }

    private void dropImage(long id) {
        Result.Image dropped = images.remove(id);
        imageBytes -= dropped == null ? 0 : dropped.data().length;
    }
}
