package dev.deskhand.ui.changes;

import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementLine;
import dev.deskhand.ui.tree.ElementText;
import dev.deskhand.ui.tree.TableRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells what changed in spreadsheets by their cells, so that those that only scrolled into view or out take no lines. */
public final class SheetChanges {
    private static final int MOST_CELLS = 12;
    private static final int TEXT_CHARS = 60;

    private SheetChanges() {}

    /** The tree without the cells of the sheets that the other tree has too. */
    public static Element withoutShared(Element element, Element otherRoot) {
        return without(element, sheetsIn(otherRoot).keySet());
    }

    public static List<String> between(Element earlier, Element later) {
        Map<String, Element> before = sheetsIn(earlier);
        var lines = new ArrayList<String>();
        sheetsIn(later).forEach((id, sheet) -> {
            Element old = before.get(id);
            if (old != null) {
                compare(old, sheet, lines);
            }
        });
        return lines;
    }

    private static void compare(Element old, Element sheet, List<String> lines) {
        var values = new HashMap<String, String>();
        old.children().forEach(cell -> values.put(cell.name(), ElementText.inline(cell)));
        List<Element> changed = sheet.children().stream()
                .filter(cell -> !values.getOrDefault(cell.name(), ElementText.inline(cell))
                        .equals(ElementText.inline(cell)))
                .toList();
        String label = "~ " + ElementLine.label(sheet) + ": ";
        if (!changed.isEmpty()) {
            lines.add(label
                    + changed.stream()
                            .limit(MOST_CELLS)
                            .map(cell -> cell.name() + "=" + Texts.quote(ElementText.inline(cell), TEXT_CHARS))
                            .collect(Collectors.joining(", "))
                    + (changed.size() > MOST_CELLS
                            ? " and " + (changed.size() - MOST_CELLS) + " more cells on screen, up to "
                                    + changed.getLast().name()
                            : ""));
        }
        if (!old.children().getFirst().name().equals(sheet.children().getFirst().name())) {
            lines.add(label + "now shows " + sheet.children().getFirst().name() + ":"
                    + sheet.children().getLast().name() + "; cells that came into view were not compared");
        }
    }

    private static Element without(Element element, Set<String> sheets) {
        return element.withChildren(
                sheets.contains(element.id()) && TableRows.isSheet(element)
                        ? List.of()
                        : element.children().stream()
                                .map(child -> without(child, sheets))
                                .toList());
    }

    private static Map<String, Element> sheetsIn(Element root) {
        return root.stream()
                .filter(TableRows::isSheet)
                .collect(Collectors.toMap(Element::id, sheet -> sheet, (first, _) -> first, LinkedHashMap::new));
    }
}
