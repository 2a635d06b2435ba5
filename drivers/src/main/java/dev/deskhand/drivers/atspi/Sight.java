package dev.deskhand.drivers.atspi;

import dev.deskhand.drivers.dbus.Value;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Role;
import org.jspecify.annotations.Nullable;

/** Decides which elements are on screen. */
final class Sight {
    /** Toolkits park what is hidden at the far ends of the number range. */
    private static final int FARTHEST = 1 << 24;

    private final Talk talk;

    Sight(Talk talk) {
        this.talk = talk;
    }

    /** Whether its own states allow that it is on screen. */
    boolean claimsToShow(Node node) {
        return node.has(talk.toolkit == Toolkit.GTK4 ? Bit.VISIBLE : Bit.SHOWING);
    }

    /** Asks where the node is, unless its states already say that it is not shown. */
    void measure(Node node) {
        node.drawn = talk.toolkit.isWeb() ? node.has(Bit.VISIBLE) : claimsToShow(node);
        if (!claimsToShow(node) || !node.offers("Component")) {
            return;
        }
        talk.ask(node.address.call("Component", "GetExtents").with("u", talk.coordinates()), box -> {
            var extents = new Rect(coordinate(box, 0), coordinate(box, 1), coordinate(box, 2), coordinate(box, 3));
            boolean parked = Math.abs(extents.x()) == FARTHEST || Math.abs(extents.y()) == FARTHEST;
            node.extents = parked ? new Rect(0, 0, 0, 0) : extents;
            if (talk.toolkit == Toolkit.GTK4 && box.isPresent()) {
                askIfMapped(node, extents);
            }
        });
    }

    /** Judges a measured node, whose parent has been judged. */
    void judge(Node node, Node parent) {
        boolean floats = floats(node) || parent.role() == Role.APPLICATION;
        node.inPage = parent.inPage || node.role() == Role.WEB_AREA;
        // Chromium measures a page in pixels, and the window around it in scaled units.
        boolean otherUnits = talk.toolkit == Toolkit.CHROMIUM && node.inPage && !parent.inPage;
        node.clip = (floats && !node.inPage) || otherUnits ? null : clipInside(parent);
        node.drawn &= parent.drawn;
        node.shown = node.drawn
                && claimsToShow(node)
                && (node.extents == null || node.visiblePart().isPresent());
        if (!node.shown && !talk.toolkit.isWeb() && node.extents != null && node.extents.hasArea()) {
            node.drawn = false;
        }
        // From here on the clip is the one that its children inherit too.
        if (floats && !node.inPage && node.extents != null && node.extents.hasArea() && !opensMenus(node)) {
            node.clip = node.extents;
        }
    }

    /** Whether it is drawn in a window of its own, which may reach beyond the one that it belongs to. */
    static boolean floats(Node node) {
        Role role = node.role();
        return role == Role.MENU || role == Role.MENU_ITEM || role == Role.TOOLTIP || role == Role.WINDOW;
    }

    /** A menu's title holds the items that drop from it. */
    private static boolean opensMenus(Node node) {
        return node.role() == Role.MENU || node.role() == Role.MENU_ITEM;
    }

    private static @Nullable Rect clipInside(Node parent) {
        if (parent.role() == Role.COMBO_BOX) {
            return null;
        }
        return Meaning.clips(parent) ? parent.visiblePart().orElse(parent.clip) : parent.clip;
    }

    /** A page that was switched away from keeps its place and its states, but no longer contains any point. */
    private void askIfMapped(Node node, Rect extents) {
        if (extents.hasArea() && !node.role().isWindow()) {
            Point middle = extents.center();
            talk.ask(
                    node.address.call("Component", "Contains").with("iiu", middle.x(), middle.y(), talk.coordinates()),
                    inside -> node.drawn &= !inside.isPresent() || inside.isTrue());
        }
    }

    private static int coordinate(Value box, int index) {
        return Math.clamp(box.at(index).number(), -FARTHEST, FARTHEST);
    }
}
