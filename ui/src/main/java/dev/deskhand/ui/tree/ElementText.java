package dev.deskhand.ui.tree;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;

/** What a part of a tree says, as plain text: a paragraph, a label or a table's row to a line. */
public record ElementText(List<Passage> passages) {
    private static final int MOST_IN_NAME = 20;

    /** A line or more, and the element that holds it. */
    public record Passage(Element source, String text) {}

    /** The root's own label is no part of it, and neither are menus and toolbars. */
    public static ElementText of(Element root) {
        var passages = new ArrayList<Passage>();
        if (root.value() != null && !root.value().contains(Element.CHILD_MARK)) {
            passages.add(new Passage(root, root.value()));
        } else if (root.value() != null || root.children().isEmpty() || TableRows.isTabular(root)) {
            add(root, passages);
        } else {
            root.children().forEach(child -> add(child, passages));
        }
        return new ElementText(passages);
    }

    public String text() {
        return passages.stream().map(Passage::text).collect(Collectors.joining("\n"));
    }

    /** The same for a table's cell, or for something within a line. */
    public static String inline(Element element) {
        if (TableRows.placeOf(element).isPresent() && element.value() != null) {
            return element.value();
        }
        var passages = new ArrayList<Passage>();
        add(element, passages);
        return passages.stream().map(Passage::text).collect(Collectors.joining(" "));
    }

    private static void add(Element element, List<Passage> passages) {
        String value = element.value();
        if (isFurniture(element.role())) {
            return;
        } else if (element.role() == ElementRole.TABLE && TableRows.isTabular(element)) {
            for (TableRows.Row row : TableRows.of(element)) {
                List<String> cells = row.cells().stream()
                        .map(cell -> TableRows.cellText(inline(cell)))
                        .toList();
                Element source = row.own() != null ? row.own() : row.cells().getFirst();
                passages.add(new Passage(source, "  ".repeat(row.depth()) + TableRows.joined(cells)));
            }
        } else if (element.is(ElementState.SECRET)) {
            passages.add(new Passage(element, (element.name().isEmpty() ? "" : element.name() + ": ") + "[withheld]"));
        } else if (value != null
                && (element.isNamedByItsText() || element.name().isEmpty())) {
            addMarked(element, value, passages);
        } else if (value != null && element.role() != ElementRole.LINK && element.role() != ElementRole.IMAGE) {
            passages.add(new Passage(element, element.name().replaceFirst(":$", "") + ": " + value));
        } else if (isRunOfText(element)) {
            passages.add(new Passage(element, joinedRuns(element)));
        } else {
            addNameOrChildren(element, passages);
        }
    }

    private static void addNameOrChildren(Element element, List<Passage> passages) {
        int before = passages.size();
        if (!element.role().isPressed()
                || element.role() == ElementRole.TAB
                || element.name().isEmpty()) {
            element.children().forEach(child -> add(child, passages));
        }
        // Firefox names an item or a cell after all its content, of which only the links are children.
        List<Passage> inside = passages.subList(before, passages.size());
        if ((element.role().isItem() || element.role() == ElementRole.HEADING)
                && inside.size() <= MOST_IN_NAME
                && inside.stream().allMatch(passage -> element.name().contains(passage.text))) {
            inside.clear();
        }
        if (passages.size() == before && !element.name().isEmpty()) {
            String tick = !element.is(ElementState.CHECKABLE) ? "" : element.is(ElementState.CHECKED) ? "[x] " : "[ ] ";
            passages.add(new Passage(element, tick + element.name()));
        }
    }

    /** Puts each child's text where the value has its mark. */
    private static void addMarked(Element element, String value, List<Passage> passages) {
        String[] between = value.split(Element.CHILD_MARK, -1);
        var line = new StringBuilder(between[0]);
        Iterator<Element> children = element.children().iterator();
        for (int i = 1; i < between.length; i++) {
            var inside = new ArrayList<Passage>();
            if (children.hasNext()) {
                add(children.next(), inside);
            }
            if (inside.size() == 1) {
                line.append(inside.getFirst().text);
            } else if (inside.size() > 1) {
                if (!line.isEmpty()) {
                    passages.add(new Passage(element, line.toString()));
                    line.setLength(0);
                }
                passages.addAll(inside);
            }
            line.append(between[i]);
        }
        if (!line.isEmpty() || between.length == 1) {
            passages.add(new Passage(element, line.toString()));
        }
    }

    /** Chromium gives a paragraph as its runs of text and its links, whose names have lost the spaces at their ends. */
    private static boolean isRunOfText(Element element) {
        return element.role() == ElementRole.GROUP
                && element.children().stream().anyMatch(run -> run.role() == ElementRole.LINK)
                && element.children().stream()
                        .allMatch(run -> run.role() == ElementRole.STATIC_TEXT || run.role() == ElementRole.LINK);
    }

    private static String joinedRuns(Element paragraph) {
        return paragraph.children().stream().map(ElementText::inline).collect(Collectors.joining(" "));
    }

    private static boolean isFurniture(ElementRole role) {
        return switch (role) {
            case MENU_BAR, TOOLBAR, SCROLL_BAR, SCROLL_THUMB, SEPARATOR -> true;
            default -> false;
        };
    }
}
