package dev.deskhand.drivers.tree;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Query;
import dev.deskhand.desktop.driver.Tree;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.Role;
import dev.deskhand.ui.tree.State;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One read, within a query's limits. */
final class Walk {
    private final Query query;
    private final Register register;
    private final Deadline time;
    private final Set<Tree.Cut> cuts = EnumSet.noneOf(Tree.Cut.class);
    private final Set<Node> seen = new HashSet<>();
    private int offscreen;

    Walk(Query query, Register register, Deadline deadline) {
        this.query = query;
        this.register = register;
        // The rest of the time is for handing in what has been read.
        time = deadline.within(deadline.remaining().multipliedBy(4).dividedBy(5))
                .within(query.maxTime());
    }

    Tree tree(Register.Home home, Element root) {
        return new Tree(home.app(), home.pid(), root, home.window(), offscreen, Set.copyOf(cuts));
    }

    /** Nothing if it is passed over. {@code clip} is the part of the screen that it can show in; null if none. */
    Optional<Element> child(Node node, Register.Home home, @Nullable Rect clip, int depth) {
        if (!query.offscreen() && !isShown(node.facts(), clip)) {
            offscreen++;
            return Optional.empty();
        }
        return seen.contains(node) || !mayGoOn(depth)
                ? Optional.empty()
                : Optional.of(element(node, home, clip, depth));
    }

    Element element(Node node, Register.Home home, @Nullable Rect clip, int depth) {
        seen.add(node);
        Node.Facts facts = node.facts();
        boolean shown = isShown(facts, clip);
        Rect bounds = !shown || clip == null || facts.bounds() == null
                ? null
                : clip.intersection(facts.bounds()).orElse(null);
        var states = EnumSet.noneOf(State.class);
        states.addAll(facts.states());
        if (!shown) {
            states.remove(State.VISIBLE);
        }
        String value = states.contains(State.PASSWORD) || !query.valued().contains(facts.role())
                ? null
                : node.value(query.valueChars()).orElse(null);
        String id = register.enter(node, home);
        var children = new ArrayList<Element>();
        // The children of a password field could spell it out.
        Iterator<Node> rest = states.contains(State.PASSWORD) ? Collections.emptyIterator() : node.children();
        Register.Home inner = facts.role() == Role.MENU ? new Register.Home(home.app(), home.pid(), null) : home;
        while (!cuts.contains(Tree.Cut.TIME) && rest.hasNext() && mayGoOn(depth + 1)) {
            child(rest.next(), inner, shown ? clip : null, depth + 1).ifPresent(children::add);
        }
        return new Element(id, facts.role(), facts.name(), facts.description(), value, states, bounds, children);
    }

    private boolean mayGoOn(int depth) {
        time.checkCancelled();
        if (time.expired()) {
            cuts.add(Tree.Cut.TIME);
        } else if (seen.size() >= query.maxNodes()) {
            cuts.add(Tree.Cut.NODES);
        } else if (depth > Math.min(query.maxDepth(), Query.DEEPEST)) {
            cuts.add(Tree.Cut.DEPTH);
        } else {
            return true;
        }
        return false;
    }

    private static boolean isShown(Node.Facts facts, @Nullable Rect clip) {
        Rect bounds = facts.bounds();
        return clip != null
                && facts.states().contains(State.VISIBLE)
                && (bounds == null
                        || !bounds.hasArea()
                        || clip.intersection(bounds).isPresent());
    }
}
