package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.common.accessibility.AccessibleValues;
import dev.deskhand.drivers.linux.atspi.AtspiWindowLayout.Placement;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns what a read has learnt about one window into elements. */
record AtspiElementBuilder(
        int generation,
        AtspiToolkit toolkit,
        Placement placement,
        @Nullable Rect screen) {
    Element window(AtspiNode top) {
        Element element = element(top, "", null);
        Window window = placement.window();
        if (window == null) {
            return element;
        }
        // Some dialogs have a title and no name.
        String name = element.name().isEmpty() ? window.title() : element.name();
        return AccessibleValues.asWindow(
                element.withName(name), window, window.bounds().equals(screen));
    }

    private Element element(AtspiNode node, String outerRow, @Nullable AtspiAddress outerChoice) {
        String row = node.rowText == null ? outerRow : Integer.toHexString(node.rowText.hashCode());
        AtspiAddress choice = node.chosen == null ? outerChoice : node.chosen;
        Set<ElementState> states = AtspiRoles.states(node);
        if (node.address.equals(choice)) {
            states.add(ElementState.SELECTED);
        } else if (toolkit == AtspiToolkit.QT
                && node.role() == ElementRole.TAB
                && !node.has(AtspiState.CHECKABLE)
                && node.has(AtspiState.FOCUSED)) {
            // Qt's widgets tell the current tab only so, wherever the focus is.
            states.add(ElementState.SELECTED);
        }
        Rect bounds = null;
        AtspiCoordinateTransform transform =
                toolkit == AtspiToolkit.CHROMIUM && node.inPage && placement.transform() != null
                        ? AtspiCoordinateTransform.NONE
                        : placement.transform();
        Optional<Rect> part = node.visiblePart();
        if (placement.window() != null && !placement.window().visible()) {
            states.remove(ElementState.VISIBLE);
        } else if (node.shown && transform != null && screen != null && part.isPresent()) {
            bounds = transform.apply(part.get()).intersection(screen).orElse(null);
            if (bounds == null) {
                states.remove(ElementState.VISIBLE);
            }
        }
        String value = node.value != null && states.contains(ElementState.PASSWORD)
                ? "•".repeat(Texts.length(node.value))
                : node.value;
        List<Element> children = inReadingOrder(node).stream()
                .map(child -> builderFor(child, node).element(child, row, choice))
                .toList();
        String id = new AtspiElementId(generation, node.address, row).toString();
        return new Element(id, node.role(), node.name, node.description, value, states, bounds, children);
    }

    private AtspiElementBuilder builderFor(AtspiNode child, AtspiNode parent) {
        return child.popover ? new AtspiElementBuilder(generation, toolkit, placement.of(child, parent), screen) : this;
    }

    /** GTK 3 lists the cells of a grid from last to first. */
    private List<AtspiNode> inReadingOrder(AtspiNode parent) {
        List<AtspiNode> children = parent.children;
        if (toolkit != AtspiToolkit.GTK3 || parent.role() != ElementRole.GROUP) {
            return children;
        }
        List<AtspiNode> shown = children.stream()
                .filter(child -> child.shown && child.extents != null)
                .toList();
        return shown.size() > 1 && top(shown.getFirst()) > top(shown.getLast()) ? children.reversed() : children;
    }

    private static int top(AtspiNode node) {
        return node.extents == null ? 0 : node.extents.y();
    }
}
