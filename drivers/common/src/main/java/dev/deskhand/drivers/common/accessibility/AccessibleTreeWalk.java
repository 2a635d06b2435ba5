package dev.deskhand.drivers.common.accessibility;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One read, within a query's limits. */
final class AccessibleTreeWalk {
    private final TreeQuery query;
    private final ElementIdTable idTable;
    private final Deadline time;
    private final Set<ElementTree.Cut> cuts = EnumSet.noneOf(ElementTree.Cut.class);
    private final Set<AccessibleNode> seen = new HashSet<>();
    private int offscreen;

    AccessibleTreeWalk(TreeQuery query, ElementIdTable idTable, Deadline deadline) {
        this.query = query;
        this.idTable = idTable;
        // The rest of the time is for handing in what has been read.
        time = deadline.within(deadline.remaining().multipliedBy(4).dividedBy(5))
                .within(query.maxTime());
    }

    ElementTree tree(ElementIdTable.Owner owner, Element root) {
        return new ElementTree(owner.app(), owner.pid(), root, owner.window(), offscreen, Set.copyOf(cuts));
    }

    /** Nothing if it is passed over. {@code clip} is the part of the screen that it can show in; null if none. */
    Optional<Element> child(AccessibleNode node, ElementIdTable.Owner owner, @Nullable Rect clip, int depth) {
        if (!query.offscreen() && !isShown(node.facts(), clip)) {
            offscreen++;
            return Optional.empty();
        }
        return seen.contains(node) || !mayGoOn(depth)
                ? Optional.empty()
                : Optional.of(element(node, owner, clip, depth));
    }

    Element element(AccessibleNode node, ElementIdTable.Owner owner, @Nullable Rect clip, int depth) {
        seen.add(node);
        AccessibleNode.Facts facts = node.facts();
        boolean shown = isShown(facts, clip);
        Rect bounds = !shown || clip == null || facts.bounds() == null
                ? null
                : clip.intersection(facts.bounds()).orElse(null);
        var states = EnumSet.noneOf(ElementState.class);
        states.addAll(facts.states());
        if (!shown) {
            states.remove(ElementState.VISIBLE);
        }
        String value = states.contains(ElementState.PASSWORD) || !query.valued().contains(facts.role())
                ? null
                : node.value(query.valueChars()).orElse(null);
        String id = idTable.idOf(node, owner);
        var children = new ArrayList<Element>();
        // The children of a password field could spell it out.
        Iterator<AccessibleNode> rest =
                states.contains(ElementState.PASSWORD) ? Collections.emptyIterator() : node.children();
        ElementIdTable.Owner inner =
                facts.role() == ElementRole.MENU ? new ElementIdTable.Owner(owner.app(), owner.pid(), null) : owner;
        while (!cuts.contains(ElementTree.Cut.TIME) && rest.hasNext() && mayGoOn(depth + 1)) {
            child(rest.next(), inner, shown ? clip : null, depth + 1).ifPresent(children::add);
        }
        return new Element(id, facts.role(), facts.name(), facts.description(), value, states, bounds, children);
    }

    private boolean mayGoOn(int depth) {
        time.checkCancelled();
        if (time.expired()) {
            cuts.add(ElementTree.Cut.TIME);
        } else if (seen.size() >= query.maxNodes()) {
            cuts.add(ElementTree.Cut.NODES);
        } else if (depth > Math.min(query.maxDepth(), TreeQuery.DEEPEST)) {
            cuts.add(ElementTree.Cut.DEPTH);
        } else {
            return true;
        }
        return false;
    }

    private static boolean isShown(AccessibleNode.Facts facts, @Nullable Rect clip) {
        Rect bounds = facts.bounds();
        return clip != null
                && facts.states().contains(ElementState.VISIBLE)
                && (bounds == null
                        || !bounds.hasArea()
                        || clip.intersection(bounds).isPresent());
    }
}
