package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.drivers.common.accessibility.AccessibilityFailures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the way from an application down to one of its elements. */
record AtspiAncestry(AtspiRequests requests) {
    /** A parent with more children than this is not asked to list them. */
    private static final int MOST_LISTED = 400;

    /** The element's window first and the element last. One that no longer hangs from an application is gone. */
    List<AtspiNode> of(AtspiAddress start) {
        var path = new ArrayList<AtspiNode>();
        for (AtspiAddress address = start; !address.isRoot(); ) {
            var node = new AtspiNode(address);
            path.add(node);
            requests.askAll(node);
            Optional<AtspiAddress> parent = parentOf(address);
            if (!node.exists() || parent.isEmpty() || path.size() > TreeQuery.DEEPEST) {
                throw AccessibilityFailures.gone();
            }
            address = parent.get();
        }
        if (path.isEmpty()) {
            throw AccessibilityFailures.gone();
        }
        return path.reversed();
    }

    /** The same, each with its place and whether it is on screen, as a read of the whole application would see them. */
    List<AtspiNode> placed(AtspiAddress start) {
        List<AtspiNode> path = of(start);
        var visibility = new AtspiVisibility(requests);
        path.forEach(visibility::measure);
        requests.require();
        AtspiNode parent = requests.read(requests.program.root);
        parent.drawn = true;
        parent.shown = true;
        for (AtspiNode node : path) {
            visibility.judge(node, parent);
            parent = node;
        }
        return path;
    }

    /**
     * The one among whose children it was found, while that still holds. LibreOffice's own widgets name parents that lead
     * to no application, and a GTK 3 menu names the widget that it is attached to.
     */
    private Optional<AtspiAddress> parentOf(AtspiAddress child) {
        Optional<AtspiAddress> claimed = AtspiAddress.of(requests.answer(child.get("Parent")));
        Optional<AtspiAddress> found = requests.program.foundParents.of(child);
        return found.isPresent() && !found.equals(claimed) && lists(found.get(), child) ? found : claimed;
    }

    private boolean lists(AtspiAddress parent, AtspiAddress child) {
        return requests.answer(parent.get("ChildCount")).number() <= MOST_LISTED
                && AtspiAddress.allOf(requests.answer(parent.call("GetChildren")))
                        .anyMatch(child::equals);
    }
}
