package dev.deskhand.ui.refs;

import dev.deskhand.core.collection.BoundedMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Gives each element a ref, which it keeps from read to read.
 *
 * @param <E> what is remembered of an element
 */
public final class RefTable<E> {
    /** An element that is gone is known only by not being seen again, so the one unseen for longest makes way. */
    static final int CAPACITY = 250_000;

    private final Supplier<String> freshRefs;
    private final Function<E, ?> identity;
    private final Map<String, E> byRef = new HashMap<>();
    private final Map<Object, String> byIdentity = BoundedMap.lastUsed(CAPACITY, (_, ref) -> byRef.remove(ref));

    /**
     * Makes an empty table.
     *
     * @param freshRefs never gives a ref twice; tables that share it never take each other's refs for their own
     * @param identity is equal for two reads of one element
     */
    public RefTable(Supplier<String> freshRefs, Function<E, ?> identity) {
        this.freshRefs = freshRefs;
        this.identity = identity;
    }

    /** The element's ref. It is remembered as it is now. */
    public synchronized String of(E element) {
        String ref = byIdentity.computeIfAbsent(identity.apply(element), _ -> freshRefs.get());
        byRef.put(ref, element);
        return ref;
    }

    /** The element as it was last given. Whether it still exists is for a read to tell. */
    public synchronized Optional<E> element(String ref) {
        return Optional.ofNullable(byRef.get(ref));
    }

    /** The ref that the element of this identity has been given, if any. */
    public synchronized Optional<String> refOf(Object identity) {
        return Optional.ofNullable(byIdentity.get(identity));
    }

    /** Ends a ref, so that its element gets a new one when it is next seen. */
    public synchronized void remove(String ref) {
        E element = byRef.remove(ref);
        if (element != null) {
            byIdentity.remove(identity.apply(element));
        }
    }

    /** Ends the refs of elements that are gone, and counts the rest. */
    public synchronized int removeIf(Predicate<E> gone) {
        if (byRef.values().removeIf(gone)) {
            byIdentity.values().retainAll(byRef.keySet());
        }
        return byRef.size();
    }
}
