package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.collection.BoundedMap;
import java.util.Map;
import java.util.Optional;

/** For each element that was read of one program, the element among whose children it was found. */
final class AtspiFoundParents {
    private static final int MOST = 60_000;

    private final Map<AtspiAddress, AtspiAddress> parents = BoundedMap.lastUsed(MOST);

    /** Notes the node's children, and all below them. */
    synchronized void note(AtspiNode node) {
        for (AtspiNode child : node.children) {
            parents.put(child.address, node.address);
            note(child);
        }
    }

    synchronized Optional<AtspiAddress> of(AtspiAddress child) {
        return Optional.ofNullable(parents.get(child));
    }
}
