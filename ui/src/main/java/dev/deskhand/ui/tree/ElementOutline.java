package dev.deskhand.ui.tree;

import dev.deskhand.ui.outline.OutlineRow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * What is worth printing of a tree: no container that only lays things out, and no text that repeats the name of a
 * control around or beside it.
 *
 * @param entries in document order
 * @param folded how many elements were left out for saying nothing
 */
public record ElementOutline(List<Entry> entries, int folded) {

    /**
     * One printed element.
     *
     * @param depth how many printed ancestors it has
     * @param insideHidden whether one of them is already marked as hidden
     * @param ancestors printed or not, from its parent outwards, without the root
     */
    public record Entry(Element element, int depth, boolean insideHidden, List<Element> ancestors) {
        public boolean isInMenuBar() {
            return ancestors.stream().anyMatch(above -> above.role() == ElementRole.MENU_BAR);
        }

        public OutlineRow row(String ref) {
            return row(ref, depth);
        }

        OutlineRow row(String ref, int indent) {
            String text = ElementLine.withRef(ref, ElementLine.unreferenced(element, !insideHidden));
            return new OutlineRow(element.id(), indent, text, element.role().isWindow());
        }
    }

    /** An application's begins with its windows, and any other element's with that element. */
    public static ElementOutline of(Element root) {
        var entries = new ArrayList<Entry>();
        if (root.role() == ElementRole.APPLICATION) {
            addChildren(root, List.of(), "", 0, false, entries);
            return new ElementOutline(
                    withToolbarsLast(entries), root.flattened().size() - 1 - entries.size());
        }
        entries.add(new Entry(root, 0, false, List.of()));
        addChildren(root, List.of(), root.name(), 1, !root.is(ElementState.VISIBLE), entries);
        return new ElementOutline(withToolbarsLast(entries), root.flattened().size() - entries.size());
    }

    /** In each window, so that a reply that is cut short holds the document. */
    private static List<Entry> withToolbarsLast(List<Entry> entries) {
        var sorted = new ArrayList<Entry>();
        var toolbars = new ArrayList<Entry>();
        Element window = null;
        boolean inToolbar = false;
        for (Entry entry : entries) {
            if (entry.depth == 0) {
                sorted.addAll(toolbars);
                toolbars.clear();
                window = entry.element.role() == ElementRole.WINDOW ? entry.element : null;
            }
            if (entry.depth <= 1) {
                inToolbar = window != null && entry.depth == 1 && isToolbar(entry.element, window);
            }
            (inToolbar ? toolbars : sorted).add(entry);
        }
        sorted.addAll(toolbars);
        return sorted;
    }

    /** A side bar is one too. */
    private static boolean isToolbar(Element part, Element window) {
        return part.role() == ElementRole.TOOLBAR
                || (part.role() == ElementRole.GROUP
                        && part.pixels() * 3 < window.pixels()
                        && part.stream().anyMatch(inside -> inside.role() == ElementRole.TOOLBAR));
    }

    /** All that is inside the root, with nothing left out. */
    public static ElementOutline unpruned(Element root) {
        var entries = new ArrayList<Entry>();
        addAll(root, List.of(), entries);
        return new ElementOutline(entries, 0);
    }

    public List<OutlineRow> rows(Function<Element, String> refs) {
        return OutlineTables.rows(entries, refs, true);
    }

    /** The same, where a row's text does not depend on how large its table is. */
    public List<OutlineRow> comparableRows(Function<Element, String> refs) {
        return OutlineTables.rows(entries, refs, false);
    }

    private static void addAll(Element parent, List<Element> ancestors, List<Entry> entries) {
        for (Element child : parent.children()) {
            entries.add(new Entry(child, ancestors.size(), false, ancestors));
            addAll(child, ancestorsInside(child, ancestors), entries);
        }
    }

    private static List<Element> ancestorsInside(Element element, List<Element> ancestors) {
        if (element.children().isEmpty()) {
            return List.of();
        }
        var inside = new ArrayList<>(ancestors);
        inside.addFirst(element);
        return inside;
    }

    private static void addChildren(
            Element parent, List<Element> ancestors, String said, int depth, boolean hidden, List<Entry> entries) {
        List<Element> children = parent.children();
        for (int i = 0; i < children.size(); i++) {
            Element child = children.get(i);
            // Qt calls each frame around some widgets a window.
            boolean frame =
                    child.role() == ElementRole.WINDOW && parent.role() != ElementRole.APPLICATION && isBlank(child);
            if (frame || isSilent(child, said) || labels(child, children, i - 1) || labels(child, children, i + 1)) {
                addChildren(child, ancestorsInside(child, ancestors), said, depth, hidden, entries);
                continue;
            }
            entries.add(new Entry(child, depth, hidden, ancestors));
            int size = entries.size();
            boolean marksHidden = hidden || (!child.is(ElementState.VISIBLE) && !showsAnything(child));
            addChildren(child, ancestorsInside(child, ancestors), child.name(), depth + 1, marksHidden, entries);
            if (entries.size() == size && isSilentWhenEmpty(child.role()) && isBlank(child) && !isWorkable(child)) {
                entries.removeLast();
            }
        }
    }

    private static boolean showsAnything(Element element) {
        return element.is(ElementState.VISIBLE) || element.children().stream().anyMatch(ElementOutline::showsAnything);
    }

    private static boolean isSilent(Element element, String said) {
        if (!isSilentWithoutName(element.role())) {
            return false;
        }
        if (element.role() == ElementRole.SEPARATOR) {
            return element.name().isEmpty();
        } else if (isBlank(element)) {
            return !isWorkable(element);
        } else if (element.role() == ElementRole.GROUP && element.name().isEmpty() && element.value() == null) {
            // A toolbar wraps each button in a group that has only the button's tooltip.
            return !isWorkable(element)
                    && element.children().size() == 1
                    && !element.children().getFirst().name().isEmpty();
        }
        if (element.role() == ElementRole.TABLE_CELL) {
            // A page names a cell after its content, which says the same and can be acted on.
            return !isWorkable(element)
                    && element.children().stream()
                            .anyMatch(child -> child.role() != ElementRole.STATIC_TEXT
                                    && child.name().equals(element.name()));
        }
        return !element.name().isEmpty() && element.name().equals(said) && !isWorkable(element);
    }

    private static boolean isSilentWithoutName(ElementRole role) {
        return switch (role) {
            case UNKNOWN, APPLICATION, GROUP, SPLIT_GROUP, TABLE_CELL, STATIC_TEXT, IMAGE, SEPARATOR, SCROLL_THUMB ->
                true;
            default -> false;
        };
    }

    private static boolean isSilentWhenEmpty(ElementRole role) {
        return switch (role) {
            case LIST_ITEM, TABLE_ROW, TOOLBAR, MENU, MENU_BAR, TAB_GROUP, NAVIGATION -> true;
            case STATUS, ALERT, HEADING, TOOLTIP -> true;
            default -> false;
        };
    }

    private static boolean isBlank(Element element) {
        return element.name().isEmpty() && element.description().isBlank() && element.value() == null;
    }

    /** Whether a user could do something with it, whatever its role says. */
    private static boolean isWorkable(Element element) {
        return element.is(ElementState.CHECKABLE)
                || element.is(ElementState.EXPANDABLE)
                || element.is(ElementState.EDITABLE)
                || (element.children().isEmpty()
                        && element.is(ElementState.FOCUSABLE)
                        && !element.is(ElementState.SELECTABLE));
    }

    private static boolean labels(Element text, List<Element> siblings, int index) {
        if (text.role() != ElementRole.STATIC_TEXT || index < 0 || index >= siblings.size()) {
            return false;
        }
        Element other = siblings.get(index);
        return other.role() != ElementRole.STATIC_TEXT
                && !other.role().isItem()
                && !text.name().isEmpty()
                && other.name().equals(text.name());
    }
}
