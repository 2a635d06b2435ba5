package dev.deskhand.browser.session;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.Predicate;

/** The latest entries of a log, numbered from 1, and how far they have been read. */
public final class PageLog<T> {
    /** An entry with its number. */
    public record Entry<T>(long seq, T value) {}

    /**
     * What one read found.
     *
     * @param cursor the number of the latest entry
     * @param dropped how many unread entries were pushed out before this read
     */
    public record Reading<T>(List<Entry<T>> entries, long cursor, long dropped) {
        public List<Entry<T>> matching(Predicate<T> wanted) {
            return entries.stream().filter(entry -> wanted.test(entry.value)).toList();
        }
    }

    private final int capacity;
    private final Deque<Entry<T>> unread = new ArrayDeque<>();
    private long last;
    private long dropped;

    PageLog(int capacity) {
        this.capacity = capacity;
    }

    synchronized T add(LongFunction<T> numbered) {
        T value = numbered.apply(++last);
        unread.add(new Entry<>(last, value));
        if (unread.size() > capacity) {
            unread.removeFirst();
            dropped++;
        }
        return value;
    }

    public synchronized Reading<T> read(boolean consume) {
        var reading = new Reading<>(List.copyOf(unread), last, dropped);
        if (consume) {
            unread.clear();
            dropped = 0;
        }
        return reading;
    }
}
