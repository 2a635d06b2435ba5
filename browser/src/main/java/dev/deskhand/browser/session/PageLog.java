package dev.deskhand.browser.session;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The latest entries of a log, numbered from 1. Reading removes none: each entry knows whether it has been shown. */
public final class PageLog<T> {
    /**
     * An entry with its number.
     *
     * @param revision the log's {@link #revision} when the entry was added or last had news
     */
    public record Entry<T>(long seq, T value, long revision, boolean shown) {}

    /**
     * The log at one moment.
     *
     * @param cursor the number of the latest entry
     * @param dropped how many entries were pushed out before anyone saw them, since that was last told
     */
    public record Reading<T>(List<Entry<T>> entries, long cursor, long dropped) {
        public List<Entry<T>> matching(Predicate<T> wanted) {
            return entries.stream().filter(entry -> wanted.test(entry.value)).toList();
        }
    }

    private final int capacity;
    private final Consumer<T> onDrop;
    private final SequencedMap<Long, Entry<T>> entries = new LinkedHashMap<>();
    private long last;
    private long revision;
    private long dropped;
    private long newestDroppedRevision;
    private Object lastFilter = "";

    PageLog(int capacity) {
        this(capacity, _ -> {});
    }

    PageLog(int capacity, Consumer<T> onDrop) {
        this.capacity = capacity;
        this.onDrop = onDrop;
    }

    public int capacity() {
        return capacity;
    }

    synchronized Entry<T> add(LongFunction<T> numbered) {
        last++;
        var entry = new Entry<>(last, numbered.apply(last), ++revision, false);
        entries.put(last, entry);
        if (entries.size() > capacity) {
            Entry<T> oldest = entries.pollFirstEntry().getValue();
            dropped += oldest.shown ? 0 : 1;
            newestDroppedRevision = Math.max(newestDroppedRevision, oldest.revision);
            onDrop.accept(oldest.value);
        }
        return entry;
    }

    /** The entry has news, so it counts as not shown. */
    synchronized void renew(long seq) {
        entries.computeIfPresent(seq, (_, old) -> new Entry<>(seq, old.value, ++revision, false));
    }

    /** Says the same in other words, which is no news. */
    synchronized void reword(long seq, UnaryOperator<T> change) {
        entries.computeIfPresent(seq, (_, old) -> new Entry<>(seq, change.apply(old.value), old.revision, old.shown));
    }

    public synchronized long revision() {
        return revision;
    }

    public synchronized List<Entry<T>> since(long earlier) {
        return earlier == revision
                ? List.of()
                : entries.values().stream()
                        .filter(entry -> entry.revision > earlier)
                        .toList();
    }

    /** Whether {@link #since} lacks entries that were pushed out. */
    synchronized boolean droppedSince(long earlier) {
        return newestDroppedRevision > earlier;
    }

    public synchronized Optional<Entry<T>> entry(long seq) {
        return Optional.ofNullable(entries.get(seq));
    }

    public synchronized Reading<T> read() {
        return new Reading<>(List.copyOf(entries.values()), last, dropped);
    }

    /** Notes what a reply took from a reading. An entry that has had news since stays new. */
    public synchronized void markShown(Reading<T> from, Collection<Entry<T>> shown) {
        dropped = Math.max(0, dropped - from.dropped);
        for (Entry<T> entry : shown) {
            entries.computeIfPresent(
                    entry.seq,
                    (seq, now) ->
                            now.revision == entry.revision ? new Entry<>(seq, now.value, now.revision, true) : now);
        }
    }

    /** Tells whether the filter is another than that of the read before. */
    public synchronized boolean switchFilter(Object filter) {
        boolean other = !filter.equals(lastFilter);
        lastFilter = filter;
        return other;
    }
}
