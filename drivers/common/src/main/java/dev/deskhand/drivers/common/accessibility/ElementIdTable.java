package dev.deskhand.drivers.common.accessibility;

import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.ui.tree.ElementRole;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives elements ids that stay the same across reads. The least recently seen are forgotten, and so go stale. */
final class ElementIdTable {
    private static final int MOST = 50_000;

    /** Where an element was found. */
    record Owner(String app, long pid, @Nullable Long window) {}

    record Entry(String id, AccessibleNode node, Owner owner) {}

    private final Map<AccessibleNode, String> ids = new HashMap<>();
    private final Map<String, Entry> entries = BoundedMap.lastUsed(MOST, (_, dropped) -> ids.remove(dropped.node));
    private long count;

    synchronized String idOf(AccessibleNode node, Owner owner) {
        Entry known = entries.remove(ids.remove(node));
        String id = known != null && isSame(known.node, node) ? known.id : "n" + ++count;
        ids.put(node, id);
        entries.put(id, new Entry(id, node, owner));
        return id;
    }

    /** The element as it is now. */
    Entry current(String id) {
        Entry known;
        synchronized (this) {
            known = entries.get(id);
        }
        if (known == null) {
            throw AccessibilityFailures.gone();
        }
        return new Entry(
                id,
                known.node.again().filter(now -> isSame(known.node, now)).orElseThrow(AccessibilityFailures::gone),
                known.owner);
    }

    /** Lists reuse one element for different rows as they are scrolled or sorted. */
    private static boolean isSame(AccessibleNode before, AccessibleNode now) {
        ElementRole role = now.facts().role();
        return before.facts().role() == role
                && (!role.isItem() || before.facts().name().equals(now.facts().name()));
    }
}
