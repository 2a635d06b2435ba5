package dev.deskhand.desktop.element;

import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.tree.Element;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tells from bounds alone what lies over an element, for a driver that cannot ask its system. */
final class ElementCovers {
    private ElementCovers() {}

    /** What comes later in a tree is drawn later. Only controls count, since containers overlap without taking a press. */
    static Optional<Element> in(Element window, String id, Point point) {
        List<Element> all = window.flattened();
        return IntStream.range(0, all.size())
                .filter(place -> all.get(place).id().equals(id))
                .mapToObj(
                        place -> all.subList(place + all.get(place).flattened().size(), all.size()))
                .flatMap(later -> later.reversed().stream())
                .filter(other -> isAt(other, point)
                        && (other.role().isPressed() || other.role().isTextInput()))
                .findFirst();
    }

    /** The part of a cover by which a person would know it. */
    static Element namedPart(Element cover, Point point) {
        List<Element> named =
                cover.stream().filter(part -> !part.name().isEmpty()).toList();
        return named.stream()
                .filter(part -> isAt(part, point))
                .min(Comparator.comparing(part -> !part.role().isPressed()))
                .or(() -> named.stream().findFirst())
                .orElse(cover);
    }

    static boolean isAt(Element element, Point point) {
        return element.bounds() != null && element.bounds().contains(point);
    }
}
