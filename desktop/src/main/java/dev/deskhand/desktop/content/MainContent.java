package dev.deskhand.desktop.content;

import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.element.FrontWindows;
import dev.deskhand.desktop.element.UnexposedParts;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks what somebody means who asks to read a window: its document, or else all that it says. */
final class MainContent {
    /** A document takes up at least one of so many parts of its window. */
    private static final int WINDOW_PARTS = 4;

    private MainContent() {}

    /** The window in front, or the root if that is no application. Nothing if a program has no window. */
    static Optional<Element> windowIn(ElementTree tree) {
        Element root = FrontWindows.of(tree).tree().root();
        return root.role() != ElementRole.APPLICATION
                ? Optional.of(root)
                : root.children().stream().filter(top -> top.role().isWindow()).findFirst();
    }

    /** The largest text, table, page or drawn area in a window; in a dialog, or if all are small, the window. */
    static Element in(Element window, ElementTree tree) {
        if (window.role() != ElementRole.WINDOW) {
            return window;
        }
        Set<String> special = Stream.concat(
                        tree.partial().stream().map(ElementTree.Partial::id),
                        UnexposedParts.drawnAreas(tree).stream().map(Element::id))
                .collect(Collectors.toSet());
        return outermost(window, special)
                .filter(part -> part.pixels() * WINDOW_PARTS >= window.pixels())
                .max(Comparator.comparingLong(Element::pixels))
                .orElse(window);
    }

    private static Stream<Element> outermost(Element element, Set<String> special) {
        boolean content = switch (element.role()) {
            case TEXT_AREA, TABLE, LIST, WEB_AREA -> true;
            default -> special.contains(element.id());
        };
        return content
                ? Stream.of(element).filter(part -> part.is(ElementState.VISIBLE))
                : element.children().stream().flatMap(child -> outermost(child, special));
    }
}
