package dev.deskhand.desktop.element;

import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.ElementTree.Rest;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementLine;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a program shows or holds and a tree lacks, with the way to get at it. */
public final class UnexposedParts {
    private static final int NAME_CHARS = 60;
    private static final int MOST_NAMED = 3;

    /** A drawn area smaller than this part of its window, or than so many pixels, is taken for decoration. */
    private static final int WINDOW_PARTS = 8;

    private static final int LEAST_PIXELS = 20_000;

    private UnexposedParts() {}

    public static List<Omission> in(ElementTree tree) {
        return Stream.concat(partial(tree), drawn(tree))
                .distinct()
                .limit(MOST_NAMED)
                .toList();
    }

    /** The same without what a document has beside its body, which most have none of. */
    public static List<Omission> inBody(ElementTree tree) {
        return in(tree.withPartial(tree.partial().stream()
                .filter(part -> part.rest() != Rest.MARGINS)
                .toList()));
    }

    /** The areas that a program draws and says nothing of, each with the name that it or its container has. */
    public static List<Element> drawnAreas(ElementTree tree) {
        var areas = new ArrayList<Element>();
        if (Set.of(ElementTree.Cut.WITHHELD).containsAll(tree.cuts())) {
            collect(tree.root(), "", 0, areas);
            // A slide's background is such an area too, and what is on it is exposed.
            Set<String> partial =
                    tree.partial().stream().map(ElementTree.Partial::id).collect(Collectors.toSet());
            tree.root().stream()
                    .filter(element -> partial.contains(element.id()))
                    .flatMap(Element::stream)
                    .forEach(inside -> areas.removeIf(area -> area.id().equals(inside.id())));
        }
        return areas;
    }

    /** Whether the program may draw anything in it. */
    static boolean isMute(Element element) {
        return element.children().isEmpty()
                && element.value() == null
                && (element.role() == ElementRole.UNKNOWN
                        || (element.role() == ElementRole.GROUP && element.is(ElementState.FOCUSABLE)));
    }

    private static void collect(Element element, String outerName, long window, List<Element> areas) {
        String name = element.name().isEmpty() ? outerName : element.name();
        if (isMute(element) && element.pixels() >= Math.max(LEAST_PIXELS, window / WINDOW_PARTS)) {
            areas.add(element.withName(name));
        }
        boolean top = element.role().isWindow() && window == 0;
        element.children().forEach(child -> collect(child, top ? "" : name, top ? element.pixels() : window, areas));
    }

    private static Stream<Omission> drawn(ElementTree tree) {
        return drawnAreas(tree).stream()
                .map(area -> Omission.unread(
                        "the program exposes nothing of what it draws in "
                                + (area.name().isEmpty() ? "" : Texts.quote(area.name(), NAME_CHARS) + ", ")
                                + area.bounds(),
                        "computer_read recognises the text there, and the pointer tools take text as a target"));
    }

    private static Stream<Omission> partial(ElementTree tree) {
        Map<String, Rest> rests = tree.partial().stream()
                .collect(Collectors.toMap(ElementTree.Partial::id, ElementTree.Partial::rest, (one, _) -> one));
        return tree.root().stream()
                .filter(element -> rests.containsKey(element.id()))
                .map(element -> {
                    String name = Texts.quote(element.name(), NAME_CHARS);
                    Rest rest = rests.get(element.id());
                    if (rest == Rest.MARGINS) {
                        return Omission.unread(
                                "any headers, footers, footnotes and frames that are off screen",
                                "scroll to them, or use the program's own search");
                    } else if (rest == Rest.UNEXPOSED && tree.cuts().contains(ElementTree.Cut.TIME)) {
                        return Omission.unread(
                                "some paragraphs of " + name + " were not reached in time, and are missing or blank",
                                "call computer_read with a higher timeout_ms, after which searches cover them too");
                    } else if (rest == Rest.UNEXPOSED && element.role() != ElementRole.GROUP) {
                        return Omission.unread(
                                "the program exposes only the rows of " + ElementLine.label(element)
                                        + " that are near the screen",
                                "scroll it and read again, or use its own search");
                    } else if (rest == Rest.UNEXPOSED) {
                        return Omission.unread(
                                "the program exposes only the part of " + name + " that it shows",
                                "bring up another slide or page to read it, or switch to an outline view");
                    }
                    return element.role() == ElementRole.TABLE
                            ? Omission.leftOut(
                                    "the cells of " + name + " that are off screen",
                                    "computer_read takes a range or a search")
                            : Omission.leftOut(
                                    "the pages of " + name + " that are off screen",
                                    "computer_read and computer_find cover their body text");
                });
    }
}
