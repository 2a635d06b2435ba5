package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.ElementRole;

/** Puts right the places that programs misreport for a part of a window. */
final class AtspiBoundsCorrection {
    static final Point UNSHIFTED = new Point(0, 0);

    private static final int FILLER = 20;
    private static final int PANEL = 39;
    private static final int ROOT_PANE = 46;

    private AtspiBoundsCorrection() {}

    /** A GTK 4 popover has the role of any container. Only it and windows have a default widget to activate. */
    static void askIfPopover(AtspiRequests requests, AtspiNode node) {
        boolean container = node.kind == FILLER || node.kind == PANEL || node.role() == ElementRole.MENU;
        if (requests.toolkit == AtspiToolkit.GTK4 && container && node.childCount == 1 && node.offers("Action")) {
            requests.ask(
                    node.address.call("Action", "GetActions"),
                    actions -> node.popover = actions.items().stream()
                            .anyMatch(action -> action.at(0).text().equals("default.activate")));
        }
    }

    /**
     * LibreOffice draws its own widgets in a root pane that fills a GTK panel, and measures them as if that panel began
     * at the window's corner. The GTK widgets that it embeds in turn are measured rightly.
     */
    static void apply(AtspiToolkit toolkit, AtspiNode node, AtspiNode parent) {
        Rect own = node.extents;
        Rect outer = parent.extents;
        node.shift = parent.shift;
        if (toolkit == AtspiToolkit.QT && parent.role() == ElementRole.COMBO_BOX && own != null && !own.hasArea()) {
            // The rows of a list that has never been opened claim a place at the screen's corner.
            node.drawn = false;
        }
        if (toolkit != AtspiToolkit.GTK3 || own == null) {
            return;
        }
        if (outer != null && parent.kind == PANEL && own.hasArea()) {
            if (node.kind == ROOT_PANE && own.size().equals(outer.size())) {
                node.shift = outer.origin().minus(own.origin());
            } else if (node.kind == PANEL
                    && parent.childCount == 1
                    && own.origin().equals(outer.origin())) {
                node.shift = UNSHIFTED;
            }
        }
        node.extents = own.movedBy(node.shift);
    }
}
