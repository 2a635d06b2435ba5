package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.drivers.linux.dbus.DbusValue;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.ElementRole;
import org.jspecify.annotations.Nullable;

/** Decides which elements are on screen. */
record AtspiVisibility(AtspiRequests requests) {
    /** Toolkits park what is hidden at the far ends of the number range. */
    private static final int FARTHEST = 1 << 24;

    private static final int SCROLL_PANE = 49;
    private static final int VIEWPORT = 68;

    /** Whether its own states allow that it is on screen. */
    boolean claimsToShow(AtspiNode node) {
        // GTK 2 does not call the items of a menu bar's open menu showing, so judging decides for them.
        boolean byPlace = requests.toolkit == AtspiToolkit.GTK4 || requests.program.isGtk2();
        return node.has(byPlace || isViewport(node) ? AtspiState.VISIBLE : AtspiState.SHOWING);
    }

    /** GTK 3 calls a viewport hidden once it is scrolled by more than its height. Its pane has the same place. */
    private boolean isViewport(AtspiNode node) {
        return requests.toolkit == AtspiToolkit.GTK3 && !requests.program.isGtk2() && node.kind == VIEWPORT;
    }

    boolean mayHoldViewport(AtspiNode parent) {
        return requests.toolkit == AtspiToolkit.GTK3 && parent.kind == SCROLL_PANE;
    }

    /** Asks where the node is, unless its states already say that it is not shown. */
    void measure(AtspiNode node) {
        node.drawn = requests.toolkit.isWeb() ? node.has(AtspiState.VISIBLE) : claimsToShow(node);
        if (!claimsToShow(node) || !node.offers("Component") || isViewport(node)) {
            return;
        }
        AtspiBoundsCorrection.askIfPopover(requests, node);
        if (requests.program.isGtk2() && node.role() == ElementRole.MENU) {
            askIfOpened(node);
        }
        requests.ask(node.address.call("Component", "GetExtents", "u", requests.coordinates()), box -> {
            var extents = new Rect(coordinate(box, 0), coordinate(box, 1), coordinate(box, 2), coordinate(box, 3));
            boolean parked = Math.abs(extents.x()) == FARTHEST || Math.abs(extents.y()) == FARTHEST;
            node.extents = parked ? new Rect(0, 0, 0, 0) : extents;
            node.drawn &= !(parked && requests.program.isGtk2());
            if (requests.toolkit == AtspiToolkit.GTK4 && box.isPresent()) {
                askIfMapped(node, extents);
            }
        });
    }

    /** Judges a measured node, whose parent has been judged. */
    void judge(AtspiNode node, AtspiNode parent) {
        if (requests.toolkit == AtspiToolkit.SWING) {
            AtspiRoles.correctSwingItem(node, parent);
        }
        AtspiBoundsCorrection.apply(requests.toolkit, node, parent);
        boolean floats = floats(node) || parent.role() == ElementRole.APPLICATION;
        node.inPage = parent.inPage || node.role() == ElementRole.WEB_AREA;
        // Chromium measures a page in pixels, and the window around it in scaled units.
        boolean otherUnits = requests.toolkit == AtspiToolkit.CHROMIUM && node.inPage && !parent.inPage;
        node.clip = (floats && !node.inPage) || otherUnits ? null : clipInside(parent);
        node.drawn &= parent.drawn && (!requests.program.isGtk2() || node.has(AtspiState.SHOWING) || parent.openedMenu);
        node.shown = node.drawn
                && claimsToShow(node)
                && (node.extents == null || node.visiblePart().isPresent());
        if (!node.shown && !requests.toolkit.isWeb() && node.extents != null && node.extents.hasArea()) {
            node.drawn = false;
        }
        // From here on the clip is the one that its children inherit too.
        if (floats && !node.inPage && node.extents != null && node.extents.hasArea() && !opensMenus(node)) {
            node.clip = node.extents;
        }
    }

    /** Whether it is drawn in a window of its own, which may reach beyond the one that it belongs to. */
    private static boolean floats(AtspiNode node) {
        return node.popover
                || opensMenus(node)
                || node.role() == ElementRole.TOOLTIP
                || node.role() == ElementRole.WINDOW;
    }

    /** A menu's title holds the items that drop from it. */
    private static boolean opensMenus(AtspiNode node) {
        return node.role() == ElementRole.MENU || node.role() == ElementRole.MENU_ITEM;
    }

    private @Nullable Rect clipInside(AtspiNode parent) {
        if (parent.role() == ElementRole.COMBO_BOX) {
            return null;
        }
        // Qt gives a scrolled area no role of its own, and each of its containers clips.
        boolean container = parent.role() == ElementRole.GROUP
                || parent.role() == ElementRole.LIST
                || parent.role() == ElementRole.TABLE;
        return AtspiRoles.clips(parent) || (requests.toolkit == AtspiToolkit.QT && container)
                ? parent.visiblePart().orElse(parent.clip)
                : parent.clip;
    }

    private void askIfOpened(AtspiNode title) {
        requests.ask(
                title.address.get("Parent"),
                parent -> AtspiAddress.of(parent)
                        .ifPresent(holder -> requests.ask(
                                holder.call("Selection", "GetSelectedChild", "i", 0),
                                selected -> title.openedMenu = AtspiAddress.of(selected)
                                        .filter(title.address::equals)
                                        .isPresent())));
    }

    /** A page that was switched away from keeps its place and its states, but no longer contains any point. */
    private void askIfMapped(AtspiNode node, Rect extents) {
        if (extents.hasArea() && !node.role().isWindow()) {
            Point middle = extents.center();
            requests.ask(
                    node.address.call("Component", "Contains", "iiu", middle.x(), middle.y(), requests.coordinates()),
                    inside -> node.drawn &= !inside.isPresent() || inside.isTrue());
        }
    }

    private static int coordinate(DbusValue box, int index) {
        return Math.clamp(box.at(index).number(), -FARTHEST, FARTHEST);
    }
}
