package dev.deskhand.ui.tree;

import dev.deskhand.ui.outline.Row;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * What is worth printing of a tree: no container that only lays things out, and no text that repeats the name of a
 * control around or beside it.
 *
 * @param entries in document order
 * @param folded how many elements were left out for saying nothing
 */
public record Outline(List<Entry> entries, int folded) {
    private static final Set<Role> SILENT_WITHOUT_NAME = EnumSet.of(
            Role.UNKNOWN,
            Role.GROUP,
            Role.SPLIT_GROUP,
            Role.STATIC_TEXT,
            Role.IMAGE,
            Role.SEPARATOR,
            Role.SCROLL_THUMB,
            Role.TABLE_CELL,
            Role.APPLICATION);
    private static final Set<Role> SILENT_WHEN_EMPTY = EnumSet.of(
            Role.LIST_ITEM,
            Role.TABLE_ROW,
            Role.TOOLBAR,
            Role.MENU,
            Role.MENU_BAR,
            Role.TAB_GROUP,
            Role.STATUS,
            Role.ALERT,
            Role.NAVIGATION,
            Role.HEADING,
            Role.TOOLTIP);

    /**
     * One printed element.
     *
     * @param depth how many printed ancestors it has
     * @param insideHidden whether one of them is already marked as hidden
     */
    public record Entry(Element element, int depth, boolean insideHidden) {}

    /** The outline of what is inside the root. */
    public static Outline within(Element root) {
        var entries = new ArrayList<Entry>();
        addChildren(root, "", 0, false, entries);
        return new Outline(entries, root.flattened().size() - 1 - entries.size());
    }

    /** The outline with the root as its first entry. */
    public static Outline from(Element root) {
        var entries = new ArrayList<>(List.of(new Entry(root, 0, false)));
        addChildren(root, root.name(), 1, !root.is(State.VISIBLE), entries);
        return new Outline(entries, root.flattened().size() - entries.size());
    }

    public List<Row> rows(Function<Element, String> refs) {
        return entries.stream()
                .map(entry -> new Row(
                        entry.element.id(),
                        entry.depth,
                        Line.of(refs.apply(entry.element), entry.element, !entry.insideHidden),
                        entry.element.role().isWindow()))
                .toList();
    }

    private static void addChildren(Element parent, String said, int depth, boolean hidden, List<Entry> entries) {
        List<Element> children = parent.children();
        for (int i = 0; i < children.size(); i++) {
            Element child = children.get(i);
            if (isSilent(child, said) || labels(child, children, i - 1) || labels(child, children, i + 1)) {
                addChildren(child, said, depth, hidden, entries);
                continue;
            }
            entries.add(new Entry(child, depth, hidden));
            int size = entries.size();
            boolean marksHidden = hidden || (!child.is(State.VISIBLE) && !showsAnything(child));
            addChildren(child, child.name(), depth + 1, marksHidden, entries);
            if (entries.size() == size
                    && SILENT_WHEN_EMPTY.contains(child.role())
                    && isBlank(child)
                    && !isWorkable(child)) {
                entries.removeLast();
            }
        }
    }

    private static boolean showsAnything(Element element) {
        return element.is(State.VISIBLE) || element.children().stream().anyMatch(Outline::showsAnything);
    }

    private static boolean isSilent(Element element, String said) {
        if (!SILENT_WITHOUT_NAME.contains(element.role())) {
            return false;
        }
        if (isBlank(element)) {
            return !isWorkable(element);
        }
        if (element.role() == Role.TABLE_CELL) {
            // A page names a cell after its content, which says the same and can be acted on.
            return !isWorkable(element)
                    && element.children().stream()
                            .anyMatch(child -> child.role() != Role.STATIC_TEXT
                                    && child.name().equals(element.name()));
        }
        return !element.name().isEmpty() && element.name().equals(said) && !isWorkable(element);
    }

    private static boolean isBlank(Element element) {
        return element.name().isEmpty() && element.description().isBlank() && element.value() == null;
    }

    /** Whether a user could do something with it, whatever its role says. */
    private static boolean isWorkable(Element element) {
        return element.is(State.CHECKABLE)
                || element.is(State.EXPANDABLE)
                || element.is(State.EDITABLE)
                || (element.children().isEmpty() && element.is(State.FOCUSABLE) && !element.is(State.SELECTABLE));
    }

    private static boolean labels(Element text, List<Element> siblings, int index) {
        if (text.role() != Role.STATIC_TEXT || index < 0 || index >= siblings.size()) {
            return false;
        }
        Element other = siblings.get(index);
        return other.role() != Role.STATIC_TEXT
                && !other.role().isItem()
                && !text.name().isEmpty()
                && other.name().equals(text.name());
    }
}
