package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.drivers.linux.dbus.DbusValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a program tells of all its elements in one answer. The facts in it are computed when it is asked, but elements
 * may be missing from it, so a list of children is taken from it only when every place in that list is accounted for.
 */
final class AtspiCache {
    static final AtspiCache NONE = new AtspiCache();
    private static final int FIELDS = 10;

    private record Item(
            DbusValue fields,
            AtspiAddress address,
            @Nullable AtspiAddress parent,
            int index,
            long states) {}

    private final Map<AtspiAddress, Item> items = new HashMap<>();
    private final Map<AtspiAddress, List<Item>> childrenByParent = new HashMap<>();
    private final Set<AtspiAddress> aboveShowing = new HashSet<>();

    private AtspiCache() {}

    /** Empty if the program offers none; nothing if time ran out. */
    static Optional<AtspiCache> read(AtspiRequests requests) {
        var cache = new AtspiCache();
        requests.ask(
                new AtspiAddress(requests.program.root.bus(), "/org/a11y/atspi/cache").call("Cache", "GetItems"),
                answer -> answer.items().forEach(cache::add));
        if (!requests.finish()) {
            return Optional.empty();
        }
        cache.items.values().stream()
                .filter(item -> AtspiState.SHOWING.in(item.states))
                .forEach(cache::markAncestors);
        return Optional.of(cache);
    }

    /** Fills the node in, if it is known. */
    boolean describe(AtspiNode node, AtspiRequests requests) {
        Item item = items.get(node.address);
        if (item == null) {
            return false;
        }
        node.childCount = item.fields.at(4).integer();
        node.interfaces = item.fields.at(5);
        node.name = requests.name(item.fields.at(6));
        node.kind = item.fields.at(7).integer();
        node.description = requests.name(item.fields.at(8));
        node.states = item.states;
        return true;
    }

    Optional<List<AtspiAddress>> children(AtspiNode parent) {
        List<Item> siblings = childrenByParent.getOrDefault(parent.address, List.of());
        if (siblings.size() != parent.childCount) {
            return Optional.empty();
        }
        var ordered = new AtspiAddress[siblings.size()];
        for (Item child : siblings) {
            if (child.index < 0 || child.index >= ordered.length || ordered[child.index] != null) {
                return Optional.empty();
            }
            ordered[child.index] = child.address;
        }
        return Optional.of(List.of(ordered));
    }

    boolean holdsSomethingShowing(AtspiNode node) {
        return aboveShowing.contains(node.address);
    }

    private void add(DbusValue fields) {
        // Older toolkits send another layout, which has no counts to check against.
        if (fields.size() == FIELDS) {
            AtspiAddress.of(fields.at(0)).ifPresent(address -> {
                AtspiAddress parent = AtspiAddress.of(fields.at(2)).orElse(null);
                var item = new Item(fields, address, parent, fields.at(3).integer(), AtspiState.setOf(fields.at(9)));
                if (items.putIfAbsent(address, item) == null && parent != null) {
                    childrenByParent
                            .computeIfAbsent(parent, _ -> new ArrayList<>())
                            .add(item);
                }
            });
        }
    }

    private void markAncestors(Item showing) {
        Item item = showing;
        while (item != null && item.parent != null && aboveShowing.add(item.parent)) {
            item = items.get(item.parent);
        }
    }
}
