package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Finds what a press at a point of the screen would reach in place of an element: a pop-up, or another element. */
record AtspiCoverFinder(AtspiRequests requests, AtspiWindowLayout layout, Function<AtspiAddress, Element> reading) {
    Optional<Element> at(AtspiAddress address, Point point) {
        List<AtspiNode> path = new AtspiAncestry(requests).placed(address);
        AtspiWindowLayout.Placement placement = layout.place(path.getFirst(), requests.program);
        for (int level = 1; level < path.size(); level++) {
            placement = placement.of(path.get(level), path.get(level - 1));
        }
        boolean inPixels = requests.toolkit == AtspiToolkit.CHROMIUM && path.getLast().inPage;
        AtspiCoordinateTransform transform = inPixels ? AtspiCoordinateTransform.NONE : placement.transform();
        if (transform == null) {
            return Optional.empty();
        }
        boolean floats = placement.window() == null
                || path.stream().limit(path.size() - 1L).anyMatch(AtspiCoverFinder::opensPopUp);
        Optional<Rect> popUp = layout.popUps().get().reversed().stream()
                .filter(one -> one.bounds().contains(point) && !(floats && one.pid() == requests.program.pid))
                .map(AtspiPopUp::bounds)
                .findFirst()
                .filter(area -> path.stream().noneMatch(node -> fills(node, transform, area)));
        if (popUp.isPresent()) {
            return Optional.of(new Element("", ElementRole.MENU, "", "", null, Set.of(), popUp.get(), List.of()));
        }
        return new AtspiHitTest(requests, path, transform.revert(point)).cover().map(reading);
    }

    private static boolean opensPopUp(AtspiNode node) {
        return node.popover
                || node.role() == ElementRole.MENU
                || node.role() == ElementRole.MENU_ITEM
                || node.role() == ElementRole.COMBO_BOX;
    }

    /** Whether the node is the pop-up's content, give or take a shadow. */
    private static boolean fills(AtspiNode node, AtspiCoordinateTransform transform, Rect popUp) {
        return node.extents != null && transform.misfit(node.extents, popUp) <= (popUp.w() + popUp.h()) / 4;
    }
}
