package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.drivers.linux.dbus.DbusValue;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.ElementRole;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one read has learnt about an element so far. */
final class AtspiNode {
    final AtspiAddress address;
    final List<AtspiNode> children = new ArrayList<>();

    /** AT-SPI's role; negative until the element has answered. */
    int kind = -1;

    long states;
    String name = "";
    String description = "";
    DbusValue interfaces = DbusValue.NONE;
    int childCount;

    /** Levels below the scope's root. */
    int depth;

    /** In the toolkit's own coordinates, as is {@link #clip}. */
    @Nullable
    Rect extents;

    /** What was added to the place that its program reports, to give {@link #extents}. */
    Point shift = AtspiBoundsCorrection.UNSHIFTED;

    /** Whether it is a GTK 4 popover, which has a window of its own and is measured as if it lay at its parent's corner. */
    boolean popover;

    /** Whether it is the title of a GTK 2 menu that is open. */
    boolean openedMenu;

    /** The area outside which nothing of it is drawn, if there is one. */
    @Nullable
    Rect clip;

    /** Whether it is drawn at all, so that something inside it can be on screen. */
    boolean drawn;

    boolean shown;

    /** Whether it is a web page or lies in one. */
    boolean inPage;

    @Nullable
    String value;

    boolean masked;

    /** Whether it is a cell that has been found to have no check box, though it has neither text nor a picture. */
    boolean spacer;

    /** The option that a combo box has chosen. */
    @Nullable
    AtspiAddress chosen;

    /** For a row that its toolkit recycles, the first text in it. */
    @Nullable
    String rowText;

    AtspiNode(AtspiAddress address) {
        this.address = address;
    }

    boolean has(AtspiState bit) {
        return bit.in(states);
    }

    boolean offers(String type) {
        for (int i = 0; i < interfaces.size(); i++) {
            String offered = interfaces.at(i).text();
            if (offered.length() == AtspiAddress.TYPES.length() + type.length() && offered.endsWith(type)) {
                return true;
            }
        }
        return false;
    }

    boolean exists() {
        return kind >= 0 && !has(AtspiState.DEFUNCT);
    }

    ElementRole role() {
        return AtspiRoles.role(this);
    }

    /** An area within it as its program would give it, for asking what lies there. */
    Rect asReported(Rect area) {
        return Rect.at(area.origin().minus(shift), area.size());
    }

    /** The part of it that is on screen, in the toolkit's coordinates. */
    Optional<Rect> visiblePart() {
        if (extents == null || !extents.hasArea()) {
            return Optional.empty();
        }
        return clip == null ? Optional.of(extents) : extents.intersection(clip);
    }
}
