package dev.deskhand.core.collection;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedSet;
import java.util.function.BiConsumer;

/** A map that drops an entry whenever it would exceed its capacity. It is not safe for several threads. */
public final class BoundedMap<K, V> extends LinkedHashMap<K, V> {
    private final int capacity;
    private final BiConsumer<K, V> dropped;

    private BoundedMap(int capacity, boolean byUse, BiConsumer<K, V> dropped) {
        super(16, 0.75f, byUse);
        this.capacity = capacity;
        this.dropped = dropped;
    }

    /** Drops the entry that was first put longest ago. */
    public static <K, V> BoundedMap<K, V> newest(int capacity) {
        return newest(capacity, (_, _) -> {});
    }

    /** {@code dropped} hears of each entry that makes way, and must not use the map. */
    public static <K, V> BoundedMap<K, V> newest(int capacity, BiConsumer<K, V> dropped) {
        return new BoundedMap<>(capacity, false, dropped);
    }

    /** Drops the entry that was read or written longest ago. */
    public static <K, V> BoundedMap<K, V> lastUsed(int capacity) {
        return lastUsed(capacity, (_, _) -> {});
    }

    /** {@code dropped} hears of each entry that makes way, and must not use the map. */
    public static <K, V> BoundedMap<K, V> lastUsed(int capacity, BiConsumer<K, V> dropped) {
        return new BoundedMap<>(capacity, true, dropped);
    }

    /** A set that drops the member that was added longest ago; adding one again makes it the newest. */
    public static <E> SequencedSet<E> set(int capacity) {
        return Collections.newSequencedSetFromMap(BoundedMap.<E, Boolean>lastUsed(capacity));
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
        if (size() <= capacity) {
            return false;
        }
        dropped.accept(eldest.getKey(), eldest.getValue());
        return true;
    }
}
