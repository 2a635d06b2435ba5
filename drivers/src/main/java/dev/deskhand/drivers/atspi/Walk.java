package dev.deskhand.drivers.atspi;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.Query;
import dev.deskhand.desktop.driver.Tree.Cut;
import dev.deskhand.ui.tree.Role;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the elements below some that are known, a level at a time, within a query's limits. */
final class Walk {
    /** More children than this are never asked for in one answer. */
    private static final int WIDE = 400;

    /** A part of a program with more elements than this is worth the bulk read of the whole program. */
    private static final int WORTH_BULK = 120;

    /** The time to allow for each child that is asked for by its index, so that one list does not use it all. */
    private static final int MILLIS_EACH = 4;

    /** A bulk read may have been slow only because the machine was busy, so it is tried again later. */
    private static final Duration BULK_PAUSE = Duration.ofSeconds(30);

    private record Kin(Node parent, Node child) {}

    final Set<Cut> cuts = EnumSet.noneOf(Cut.class);
    int offscreen;

    private final Talk talk;
    private final Query query;
    private final Sight sight;
    private final Set<Address> met = new HashSet<>();
    private Bulk bulk = Bulk.NONE;
    private boolean bulkTried;
    private int room;

    Walk(Talk talk, Query query) {
        this.talk = talk;
        this.query = query;
        this.sight = new Sight(talk);
        this.room = query.maxNodes();
        this.bulkTried = talk.toolkit == Toolkit.QT || !talk.program.bulkPause.expired();
    }

    /** Whether time sufficed. */
    boolean readInBulk() {
        if (bulkTried) {
            return true;
        }
        bulkTried = true;
        Optional<Bulk> answer = Bulk.read(talk);
        talk.program.bulkPause = Deadline.after(answer.isEmpty() ? BULK_PAUSE : Duration.ZERO);
        bulk = answer.orElse(Bulk.NONE);
        return answer.isPresent();
    }

    void below(Node start) {
        met.add(start.address);
        descend(start);
        if (!query.offscreen()) {
            dropUnseen(start);
        }
    }

    /** Drops the containers that were kept for what they might show, and showed nothing. */
    private void dropUnseen(Node parent) {
        parent.children.forEach(this::dropUnseen);
        int before = parent.children.size();
        if (parent.role() != Role.APPLICATION) {
            parent.children.removeIf(child -> !child.shown && child.children.isEmpty());
        }
        offscreen += before - parent.children.size();
    }

    private void descend(Node start) {
        for (List<Node> level = List.of(start); !level.isEmpty(); ) {
            var next = new ArrayList<Kin>();
            level.forEach(node -> list(node, next));
            boolean inTime = talk.finish() && (met.size() <= WORTH_BULK || readInBulk());
            if (inTime) {
                next.forEach(this::describe);
                inTime = talk.finish();
            }
            if (inTime) {
                next.stream()
                        .filter(kin -> kin.child.exists() && kin.parent.drawn)
                        .forEach(kin -> sight.measure(kin.child));
                inTime = talk.finish();
            }
            if (!inTime) {
                cuts.add(Cut.TIME);
                return;
            }
            level = next.stream().filter(this::admit).map(Kin::child).toList();
        }
    }

    private void list(Node parent, List<Kin> next) {
        if (parent.childCount == 0) {
            return;
        }
        if (parent.depth >= query.maxDepth()) {
            cuts.add(Cut.DEPTH);
            return;
        }
        // GTK 4 counts and numbers children that it does not expose.
        Optional<List<Address>> known = talk.toolkit == Toolkit.GTK4 ? Optional.empty() : bulk.children(parent);
        if (known.isPresent()) {
            adoptAll(parent, known.get(), next);
        } else if (parent.childCount > 0) {
            ask(parent, next);
        } else {
            // The bulk answer gives no count for a container that makes its children on demand.
            talk.ask(parent.address.get("Accessible", "ChildCount"), count -> {
                parent.childCount = (int) Math.max(0, count.number());
                ask(parent, next);
            });
        }
    }

    private void ask(Node parent, List<Kin> next) {
        if (parent.childCount <= WIDE) {
            talk.ask(
                    parent.address.call("Accessible", "GetChildren"),
                    children -> adoptAll(
                            parent,
                            children.items().stream()
                                    .flatMap(child -> Address.of(child).stream())
                                    .toList(),
                            next));
        } else if (query.offscreen()) {
            askByIndex(parent, 0, parent.childCount, next);
        } else {
            Probe.visibleRange(talk, parent, (from, to) -> {
                // Column headers come first, wherever the list is scrolled to.
                int headers = Math.min(from, Probe.MARGIN);
                offscreen += Math.min(
                        parent.childCount - (to - from) - headers, Integer.MAX_VALUE - offscreen - query.maxNodes());
                askByIndex(parent, 0, headers, next);
                askByIndex(parent, from, to, next);
            });
        }
    }

    private void askByIndex(Node parent, int from, int to, List<Kin> next) {
        int affordable = (int) Math.min(to - from, query.maxTime().toMillis() / MILLIS_EACH);
        if (affordable < to - from) {
            cuts.add(Cut.TIME);
        }
        int granted = grant(affordable);
        for (int index = from; index < from + granted; index++) {
            talk.ask(
                    parent.address.call("Accessible", "GetChildAtIndex").with("i", index),
                    child -> Address.of(child).ifPresent(address -> adopt(parent, address, next)));
        }
    }

    private void adoptAll(Node parent, List<Address> children, List<Kin> next) {
        List<Address> wanted = query.offscreen()
                ? children
                : children.stream().filter(this::mayShow).toList();
        offscreen += children.size() - wanted.size();
        wanted.subList(0, grant(wanted.size())).forEach(child -> adopt(parent, child, next));
    }

    /** Spends no room on what the bulk answer already shows to be off screen. */
    private boolean mayShow(Address address) {
        var node = new Node(address);
        return !bulk.describe(node, talk)
                || sight.claimsToShow(node)
                || leadsOn(node)
                || node.role().isWindow();
    }

    /** One long list may take only half of the room that is left, so that what lies deeper is read too. */
    private int grant(int wanted) {
        int granted = wanted <= room ? wanted : wanted > WIDE ? room / 2 : room;
        room -= granted;
        if (granted < wanted) {
            cuts.add(Cut.NODES);
        }
        return granted;
    }

    private void adopt(Node parent, Address address, List<Kin> next) {
        if (met.add(address)) {
            var child = new Node(address);
            child.depth = parent.depth + 1;
            next.add(new Kin(parent, child));
        }
    }

    private void describe(Kin kin) {
        Node node = kin.child;
        if (!bulk.describe(node, talk)) {
            talk.askStates(node, () -> {
                if (query.offscreen() || sight.claimsToShow(node) || kin.parent.role() == Role.APPLICATION) {
                    talk.askFacts(node);
                } else {
                    offscreen++;
                }
            });
        }
    }

    private boolean admit(Kin kin) {
        Node node = kin.child;
        if (!node.exists()) {
            return false;
        }
        sight.judge(node, kin.parent);
        boolean mayHoldShown = node.drawn && node.childCount != 0 && (sight.claimsToShow(node) || leadsOn(node));
        boolean openWindow = kin.parent.role() == Role.APPLICATION && node.has(Bit.VISIBLE);
        if (query.offscreen() || node.shown || mayHoldShown || openWindow) {
            kin.parent.children.add(node);
            return true;
        }
        offscreen++;
        return false;
    }

    private boolean leadsOn(Node node) {
        return talk.toolkit.isWeb() && node.has(Bit.VISIBLE) && bulk.holdsSomethingShowing(node);
    }
}
