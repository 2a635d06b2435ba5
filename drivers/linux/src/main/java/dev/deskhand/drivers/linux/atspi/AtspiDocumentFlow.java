package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementTree;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The paragraphs of a Writer document that are not on screen. They are nobody's children, but each paragraph names the
 * one before it and the one after it, and the cell or section that it lies in.
 */
final class AtspiDocumentFlow {
    static final int FLOWS_TO = 10;
    static final int FLOWS_FROM = 11;
    private static final int DEEPEST = 8;

    /** Headers, footers, notes and frames, whose text flows apart from the body's. */
    private static final Set<Integer> APART = Set.of(71, 72, 124, 97, 27, 39);

    /** The children of the document, and of the tables and cells in it, in reading order. */
    final Map<AtspiAddress, Set<AtspiAddress>> children = new HashMap<>();

    final ArrayDeque<AtspiAddress> paragraphs = new ArrayDeque<>();

    private final AtspiRequests requests;
    private final AtspiAddress document;
    private final Set<AtspiAddress> met = new HashSet<>();
    private final Map<AtspiAddress, Optional<AtspiAddress>> parents = new HashMap<>();
    private final int most;
    private boolean late;

    private AtspiDocumentFlow(AtspiRequests requests, AtspiAddress document, int most) {
        this.requests = requests;
        this.document = document;
        this.most = most;
    }

    /** At most so many paragraphs, each ready to give its text. What was found when time ran out is kept. */
    static AtspiDocumentFlow whole(AtspiApplication program, AtspiAddress document, int most, Deadline patience) {
        var leafing = new AtspiDocumentLeafing(program, document);
        // It may move the view, which ends the elements at its edge, so it comes before they are gathered.
        var _ = leafing.shownUnawares(patience);
        var flow = new AtspiDocumentFlow(new AtspiRequests(program, patience), document, most).followed();
        if (!flow.late && leafing.withholdsAny(flow.paragraphs)) {
            leafing.leaf(patience.within(patience.remaining().multipliedBy(3).dividedBy(4)));
            var _ = leafing.shownUnawares(patience);
            flow = new AtspiDocumentFlow(new AtspiRequests(program, patience), document, most).followed();
            flow.late |= leafing.withholdsAny(flow.paragraphs);
        }
        return flow;
    }

    Optional<ElementTree.Cut> cut() {
        return late
                ? Optional.of(ElementTree.Cut.TIME)
                : Optional.of(ElementTree.Cut.NODES).filter(_ -> isFull());
    }

    private AtspiDocumentFlow followed() {
        askShown(requests, document, this::startAt);
        late = !requests.finish();
        for (AtspiAddress paragraph : paragraphs) {
            AtspiAddress child = paragraph;
            for (int level = 0; level < DEEPEST && !child.equals(document); level++) {
                AtspiAddress parent =
                        parents.getOrDefault(child, Optional.empty()).orElse(document);
                children.computeIfAbsent(parent, _ -> new LinkedHashSet<>()).add(child);
                child = parent;
            }
        }
        return this;
    }

    private boolean isFull() {
        return met.size() >= most;
    }

    /** Hands over each paragraph of the body that is on screen. */
    static void askShown(AtspiRequests requests, AtspiAddress document, Consumer<AtspiAddress> each) {
        askShown(requests, document, DEEPEST, each);
    }

    static void askNeighbour(AtspiRequests requests, AtspiAddress from, int direction, Consumer<AtspiAddress> then) {
        requests.ask(
                from.call("GetRelationSet"),
                relations -> relations.items().stream()
                        .filter(relation -> relation.at(0).number() == direction)
                        .flatMap(relation -> AtspiAddress.of(relation.at(1).at(0)).stream())
                        .findFirst()
                        .ifPresent(then));
    }

    private static void askShown(
            AtspiRequests requests, AtspiAddress container, int levels, Consumer<AtspiAddress> each) {
        requests.ask(
                container.call("GetChildren"),
                all -> AtspiAddress.allOf(all)
                        .forEach(child -> requests.ask(child.call("GetRole"), role -> {
                            if (AtspiRoles.isParagraph(role.integer())) {
                                each.accept(child);
                            } else if (levels > 0 && !APART.contains(role.integer())) {
                                askShown(requests, child, levels - 1, each);
                            }
                        })));
    }

    private void startAt(AtspiAddress paragraph) {
        if (met.isEmpty()) {
            met.add(paragraph);
            paragraphs.add(paragraph);
            askParents(paragraph, DEEPEST);
            step(paragraph, FLOWS_FROM);
            step(paragraph, FLOWS_TO);
        }
    }

    private void step(AtspiAddress from, int direction) {
        askNeighbour(requests, from, direction, next -> {
            if (isFull() || !met.add(next)) {
                return;
            } else if (direction == FLOWS_TO) {
                paragraphs.addLast(next);
            } else {
                paragraphs.addFirst(next);
            }
            step(next, direction);
            askParents(next, DEEPEST);
        });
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
