package dev.deskhand.drivers.atspi;

import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.drivers.atspi.Stage.Placement;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.Role;
import dev.deskhand.ui.tree.State;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns what a read has learnt about one window into elements. */
final class Assembly {
    private final int generation;
    private final Toolkit toolkit;
    private final Placement placement;
    private final @Nullable Rect screen;

    Assembly(int generation, Toolkit toolkit, Placement placement, @Nullable Rect screen) {
        this.generation = generation;
        this.toolkit = toolkit;
        this.placement = placement;
        this.screen = screen;
    }

    Element window(Node top) {
        Element element = element(top, "", null);
        Window window = placement.window();
        if (window == null) {
            return element;
        }
        var states = EnumSet.noneOf(State.class);
        states.addAll(element.states());
        Map.of(
                        State.MINIMIZED,
                        window.minimized(),
                        State.MAXIMIZED,
                        window.maximized(),
                        State.ACTIVE,
                        window.focused(),
                        State.FULLSCREEN,
                        window.bounds().equals(screen))
                .forEach((state, holds) -> {
                    if (holds) {
                        states.add(state);
                    }
                });
        // Some dialogs have a title and no name.
        String name = element.name().isEmpty() ? window.title() : element.name();
        return new Element(
                element.id(),
                element.role(),
                name,
                element.description(),
                null,
                states,
                element.bounds(),
                element.children());
    }

    private Element element(Node node, String outerRow, @Nullable Address outerChoice) {
        String row = node.rowText == null ? outerRow : Integer.toHexString(node.rowText.hashCode());
        Address choice = node.chosen == null ? outerChoice : node.chosen;
        Set<State> states = Meaning.states(node);
        if (node.address.equals(choice)) {
            states.add(State.SELECTED);
        }
        Rect bounds = null;
        Transform transform = toolkit == Toolkit.CHROMIUM && node.inPage && placement.transform() != null
                ? Transform.NONE
                : placement.transform();
        Optional<Rect> part = node.visiblePart();
        if (placement.window() != null && !placement.window().visible()) {
            states.remove(State.VISIBLE);
        } else if (node.shown && transform != null && screen != null && part.isPresent()) {
            bounds = transform.apply(part.get()).intersection(screen).orElse(null);
            if (bounds == null) {
                states.remove(State.VISIBLE);
            }
        }
        String value = node.value != null && states.contains(State.PASSWORD)
                ? "•".repeat(Texts.length(node.value))
                : node.value;
        List<Element> children = inReadingOrder(node).stream()
                .map(child -> element(child, row, choice))
                .toList();
        return new Element(
                new ElementId(generation, node.address, row).toString(),
                node.role(),
                node.name,
                node.description,
                value,
                states,
                bounds,
                children);
    }

    /** GTK 3 lists the cells of a grid from last to first. */
    private List<Node> inReadingOrder(Node parent) {
        List<Node> children = parent.children;
        if (toolkit != Toolkit.GTK3 || parent.role() != Role.GROUP) {
            return children;
        }
        List<Node> shown = children.stream()
                .filter(child -> child.shown && child.extents != null)
                .toList();
        return shown.size() > 1 && top(shown.getFirst()) > top(shown.getLast()) ? children.reversed() : children;
    }

    private static int top(Node node) {
        return node.extents == null ? 0 : node.extents.y();
    }
}
