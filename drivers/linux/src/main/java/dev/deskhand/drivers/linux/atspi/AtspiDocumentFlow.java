package dev.deskhand.drivers.linux.atspi;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The paragraphs of a Writer document that are not on screen. They are nobody's children, but each paragraph names the
 * one before it and the one after it, and the cell or section that it lies in.
 */
final class AtspiDocumentFlow {
    private static final int FLOWS_TO = 10;
    private static final int FLOWS_FROM = 11;
    private static final int DEEPEST = 8;

    /** Headers, footers, notes and frames, whose text flows apart from the body's. */
    private static final Set<Integer> APART = Set.of(71, 72, 124, 97, 27, 39);

    /** The children of the document, and of the tables and cells in it, in reading order. */
    final Map<AtspiAddress, Set<AtspiAddress>> children = new HashMap<>();

    private final AtspiRequests requests;
    private final AtspiAddress document;
    private final ArrayDeque<AtspiAddress> paragraphs = new ArrayDeque<>();
    private final Set<AtspiAddress> met = new HashSet<>();
    private final Map<AtspiAddress, Optional<AtspiAddress>> parents = new HashMap<>();
    private final int most;

    AtspiDocumentFlow(AtspiRequests requests, AtspiAddress document, int most) {
        this.requests = requests;
        this.document = document;
        this.most = most;
    }

    /** Whether time sufficed. What was found until then is kept. */
    boolean follow() {
        findStart(document, DEEPEST);
        boolean inTime = requests.finish();
        for (AtspiAddress paragraph : paragraphs) {
            AtspiAddress child = paragraph;
            for (int level = 0; level < DEEPEST && !child.equals(document); level++) {
                AtspiAddress parent =
                        parents.getOrDefault(child, Optional.empty()).orElse(document);
                children.computeIfAbsent(parent, _ -> new LinkedHashSet<>()).add(child);
                child = parent;
            }
        }
        return inTime;
    }

    boolean isFull() {
        return met.size() >= most;
    }

    private void findStart(AtspiAddress container, int levels) {
        requests.ask(
                container.call("GetChildren"),
                all -> AtspiAddress.allOf(all)
                        .forEach(child -> requests.ask(child.call("GetRole"), role -> {
                            if (!met.isEmpty() || APART.contains(role.integer())) {
                                return;
                            } else if (AtspiRoles.isParagraph(role.integer())) {
                                met.add(child);
                                paragraphs.add(child);
                                askParents(child, DEEPEST);
                                step(child, FLOWS_FROM);
                                step(child, FLOWS_TO);
                            } else if (levels > 0) {
                                findStart(child, levels - 1);
                            }
                        })));
    }

    private void step(AtspiAddress from, int direction) {
        requests.ask(
                from.call("GetRelationSet"),
                relations -> relations.items().stream()
                        .filter(relation -> relation.at(0).number() == direction)
                        .flatMap(relation -> AtspiAddress.of(relation.at(1).at(0)).stream())
                        .findFirst()
                        .filter(next -> !isFull() && met.add(next))
                        .ifPresent(next -> {
                            if (direction == FLOWS_TO) {
                                paragraphs.addLast(next);
                            } else {
                                paragraphs.addFirst(next);
                            }
                            step(next, direction);
                            askParents(next, DEEPEST);
                        }));
    }

    private void askParents(AtspiAddress child, int levels) {
        if (levels > 0 && !child.equals(document) && parents.putIfAbsent(child, Optional.empty()) == null) {
            requests.ask(child.get("Parent"), answer -> {
                Optional<AtspiAddress> parent = AtspiAddress.of(answer);
                parents.put(child, parent);
                parent.ifPresent(address -> askParents(address, levels - 1));
            });
        }
    }
}
