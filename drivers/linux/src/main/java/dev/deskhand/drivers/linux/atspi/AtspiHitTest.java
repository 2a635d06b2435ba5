package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.drivers.linux.dbus.DbusCall;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.tree.ElementRole;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds what is drawn over an element at one point, in the same window. The point is in the toolkit's coordinates. */
record AtspiHitTest(AtspiRequests requests, List<AtspiNode> path, Point point) {
    private static final int MOST_SIBLINGS = 400;
    private static final int LABELLED_BY = 2;

    Optional<AtspiAddress> cover() {
        if (requests.toolkit == AtspiToolkit.GTK4) {
            return picked(path.get(surface()));
        }
        Optional<AtspiNode> page = path.stream()
                .filter(node -> requests.toolkit.isWeb() && node.role() == ElementRole.WEB_AREA)
                .findFirst();
        if (page.isEmpty()) {
            return overlapping();
        }
        // Chromium first answers with a guess, and meanwhile asks the page.
        return picked(page.get()).flatMap(_ -> picked(page.get())).flatMap(_ -> picked(page.get()));
    }

    /** The place in the path of the window or the pop-up that the element is drawn in. */
    private int surface() {
        return IntStream.range(0, path.size() - 1)
                .filter(level -> path.get(level).popover || isPopover(path.get(level)) || opensPopUp(path.get(level)))
                .max()
                .orElse(0);
    }

    private boolean opensPopUp(AtspiNode node) {
        return requests.toolkit != AtspiToolkit.GTK4 && node.role() == ElementRole.MENU;
    }

    /** These toolkits answer as they would route a click. */
    private Optional<AtspiAddress> picked(AtspiNode top) {
        AtspiNode target = path.getLast();
        AtspiAddress hit = top.address;
        for (int level = 0; level < TreeQuery.DEEPEST && !hit.equals(target.address); level++) {
            DbusCall question =
                    hit.call("Component", "GetAccessibleAtPoint", "iiu", point.x(), point.y(), requests.coordinates());
            AtspiAddress deeper = AtspiAddress.of(requests.answer(question)).orElse(hit);
            if (deeper.equals(hit)) {
                break;
            }
            hit = deeper;
        }
        AtspiAddress reached = hit;
        if (path.stream().anyMatch(node -> node.address.equals(reached))) {
            // A page reports a backdrop that has no role as the element around it.
            boolean missed = target.inPage
                    && !reached.equals(target.address)
                    && (target.role() == ElementRole.BUTTON || target.role() == ElementRole.LINK);
            return missed ? Optional.of(reached) : Optional.empty();
        }
        Set<AtspiAddress> own = withLabels(target);
        List<AtspiNode> chain = Failure.tolerating(
                        Set.of(Code.STALE_REF), () -> new AtspiAncestry(requests).of(reached))
                .orElse(List.of());
        if (chain.isEmpty() || chain.stream().anyMatch(node -> own.contains(node.address))) {
            return Optional.empty();
        }
        return chain.stream()
                .filter(node ->
                        node.role().isPressed() && path.stream().noneMatch(above -> above.address.equals(node.address)))
                .map(node -> node.address)
                .findFirst()
                .or(() -> Optional.of(reached));
    }

    /** A click on a control's label is a click on the control. */
    private Set<AtspiAddress> withLabels(AtspiNode target) {
        Stream<AtspiAddress> labels = requests.answer(target.address.call("GetRelationSet")).items().stream()
                .filter(relation -> relation.at(0).number() == LABELLED_BY)
                .flatMap(relation -> AtspiAddress.allOf(relation.at(1)));
        return Stream.concat(Stream.of(target.address), labels).collect(Collectors.toSet());
    }

    /** GTK 3 and Qt answer with the first child at a point, which is the lowest, so the places are compared instead. */
    private Optional<AtspiAddress> overlapping() {
        var visibility = new AtspiVisibility(requests);
        var rivals = new LinkedHashMap<AtspiNode, AtspiNode>();
        var higher = new HashSet<AtspiAddress>();
        for (int level = surface(); level < path.size() - 1; level++) {
            AtspiNode parent = path.get(level);
            AtspiAddress own = path.get(level + 1).address;
            if (parent.childCount > 1 && parent.childCount <= MOST_SIBLINGS && stacksChildren(parent)) {
                requests.ask(parent.address.call("GetChildren"), children -> {
                    List<AtspiAddress> siblings = AtspiAddress.allOf(children).toList();
                    List<AtspiAddress> above = above(own, siblings);
                    higher.addAll(above);
                    for (AtspiAddress address : parent.role().isWindow()
                            ? siblings.stream()
                                    .filter(other -> !other.equals(own))
                                    .toList()
                            : above) {
                        var rival = new AtspiNode(address);
                        rivals.put(rival, parent);
                        requests.askAll(rival);
                    }
                });
            }
        }
        requests.require();
        rivals.keySet().forEach(visibility::measure);
        requests.require();
        rivals.forEach(visibility::judge);
        return rivals.keySet().stream()
                .filter(rival -> rival.shown && takesClicks(rival))
                .filter(rival -> isPopover(rival)
                        || (higher.contains(rival.address)
                                && rival.visiblePart()
                                        .filter(part -> part.contains(point))
                                        .isPresent()))
                .map(rival -> rival.address)
                .findFirst();
    }

    /** GTK 3 draws one above all else in its window, and any press outside it only closes it. */
    private static boolean isPopover(AtspiNode node) {
        return node.has(AtspiState.MODAL) && node.role() == ElementRole.GROUP;
    }

    /** The children of these lie side by side, though some report places that overlap. */
    private static boolean stacksChildren(AtspiNode parent) {
        return switch (parent.role()) {
            case TABLE, TABLE_CELL, TABLE_ROW, LIST, MENU, MENU_BAR, TAB_GROUP, COMBO_BOX, WEB_AREA -> false;
            default -> true;
        };
    }

    private static boolean takesClicks(AtspiNode rival) {
        return rival.role() != ElementRole.TOOLTIP && rival.role() != ElementRole.SEPARATOR;
    }

    /** Swing draws its first child last; the others draw it first. */
    private List<AtspiAddress> above(AtspiAddress own, List<AtspiAddress> siblings) {
        List<AtspiAddress> lowestFirst = requests.toolkit == AtspiToolkit.OTHER ? siblings.reversed() : siblings;
        int place = lowestFirst.indexOf(own);
        return place < 0
                ? List.of()
                : lowestFirst.subList(place + 1, lowestFirst.size()).reversed();
    }
}
