package dev.deskhand.ui.outline;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Finds each row's twin: the same element, or else one that a program has built again in the same container. */
final class OutlinePairing {
    private OutlinePairing() {}

    static void pair(OutlineNode before, OutlineNode after) {
        Map<String, Deque<OutlineNode>> byId = group(before.whole(), node -> node.row.id());
        for (OutlineNode node : after.whole()) {
            Deque<OutlineNode> same = byId.get(node.row.id());
            if (same != null && !same.isEmpty()) {
                join(same.removeFirst(), node);
            }
        }
        for (OutlineNode node : after.whole()) {
            if (node.twin != null && node.children.stream().anyMatch(child -> child.twin == null)) {
                pairAlike(node.twin.children, node.children);
                pairSole(node.twin.children, node.children);
            }
        }
    }

    /** Their contents follow when their own turn comes. */
    private static void pairAlike(List<OutlineNode> earlier, List<OutlineNode> later) {
        Map<String, Deque<OutlineNode>> alike = group(earlier, OutlineNode::content);
        for (OutlineNode node : later) {
            Deque<OutlineNode> same = node.twin == null && !alike.isEmpty() ? alike.get(node.content()) : null;
            if (same != null && !same.isEmpty()) {
                join(same.removeFirst(), node);
            }
        }
    }

    /** A container with other contents is still the same one if no other beside it has its text. */
    private static void pairSole(List<OutlineNode> earlier, List<OutlineNode> later) {
        Map<String, Deque<OutlineNode>> were = group(earlier, node -> node.row.text());
        group(later, node -> node.row.text()).forEach((text, now) -> {
            Deque<OutlineNode> was = were.get(text);
            if (was != null
                    && was.size() == 1
                    && now.size() == 1
                    && !now.getFirst().row.prominent()
                    && isSole(was.getFirst())
                    && isSole(now.getFirst())) {
                join(was.getFirst(), now.getFirst());
            }
        });
    }

    private static boolean isSole(OutlineNode node) {
        return node.parent.children.stream()
                        .filter(other -> other.row.text().equals(node.row.text()))
                        .count()
                == 1;
    }

    private static Map<String, Deque<OutlineNode>> group(List<OutlineNode> nodes, Function<OutlineNode, String> key) {
        var groups = new HashMap<String, Deque<OutlineNode>>();
        for (OutlineNode node : nodes) {
            if (node.twin == null) {
                groups.computeIfAbsent(key.apply(node), _ -> new ArrayDeque<>(1))
                        .add(node);
            }
        }
        return groups;
    }

    private static void join(OutlineNode earlier, OutlineNode later) {
        earlier.twin = later;
        later.twin = earlier;
    }
}
