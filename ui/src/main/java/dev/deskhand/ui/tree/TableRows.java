package dev.deskhand.ui.tree;

import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.geometry.Rect;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts the cells of a table, list or tree into rows. Most programs hand them over as one flat run. */
public final class TableRows {
    /** In pixels: edges that differ by less are level. */
    private static final int LEVEL = 4;

    /**
     * One row.
     *
     * @param own the element that holds the cells, if the program has one
     * @param depth how many rows of a tree it lies under
     */
    public record Row(@Nullable Element own, List<Element> cells, int depth) {
        public Stream<Element> stream() {
            return own != null ? own.stream() : cells.stream().flatMap(Element::stream);
        }
    }

    private TableRows() {}

    /** Whether its children are rows or cells. */
    public static boolean isTabular(Element element) {
        return (element.role() == ElementRole.TABLE || element.role() == ElementRole.LIST)
                && element.children().stream().anyMatch(child -> child.role().isItem());
    }

    /** Whether it is a spreadsheet, whose cells are named for their places and hold values. */
    public static boolean isSheet(Element table) {
        List<Element> cells = table.children();
        return table.role() == ElementRole.TABLE
                && !cells.isEmpty()
                && cells.stream()
                        .allMatch(cell -> cell.value() != null && placeOf(cell).isPresent());
    }

    public static Optional<CellRange> placeOf(Element cell) {
        return cell.role() == ElementRole.TABLE_CELL
                ? CellRange.inName(cell.name()).filter(place -> place.toString().equals(cell.name()))
                : Optional.empty();
    }

    public static List<Row> of(Element table) {
        boolean placed =
                table.children().stream().allMatch(cell -> placeOf(cell).isPresent());
        var rows = new ArrayList<Row>();
        for (Element child : table.children()) {
            if (child.role() == ElementRole.TABLE_ROW || child.role() == ElementRole.LIST_ITEM) {
                rows.add(new Row(child, child.children(), 0));
            } else if (child.role().isItem() && !rows.isEmpty() && continues(rows.getLast(), child, placed)) {
                rows.getLast().cells.add(child);
            } else if (child.role().isItem()) {
                rows.add(new Row(null, new ArrayList<>(List.of(child)), 0));
            }
        }
        return indented(rows);
    }

    private static boolean continues(Row row, Element cell, boolean placed) {
        if (row.own != null) {
            return false;
        }
        Element before = row.cells.getLast();
        Rect left = before.bounds();
        Rect right = cell.bounds();
        if (left != null && right != null && !placed) {
            return Math.abs(left.y() - right.y()) < LEVEL;
        }
        return placed
                && placeOf(before).orElseThrow().row()
                        == placeOf(cell).orElseThrow().row();
    }

    /** A tree's rows are siblings too, and only their indentation tells which lies under which. */
    private static List<Row> indented(List<Row> rows) {
        if (rows.stream().flatMap(Row::stream).noneMatch(element -> element.is(ElementState.EXPANDED))) {
            return rows;
        }
        int column = rows.stream()
                .filter(row -> row.own == null)
                .flatMapToInt(row -> IntStream.range(0, row.cells.size())
                        .filter(place -> row.cells.get(place).is(ElementState.EXPANDABLE)))
                .findFirst()
                .orElse(0);
        var open = new ArrayDeque<Integer>();
        var result = new ArrayList<Row>();
        for (Row row : rows) {
            OptionalInt indent = indentOf(row, column);
            while (!open.isEmpty() && (indent.isEmpty() || open.peek() > indent.getAsInt() - LEVEL)) {
                open.pop();
            }
            result.add(new Row(row.own, row.cells, open.size()));
            if (indent.isPresent() && row.stream().anyMatch(element -> element.is(ElementState.EXPANDED))) {
                open.push(indent.getAsInt());
            }
        }
        return result;
    }

    private static OptionalInt indentOf(Row row, int column) {
        Stream<Element> candidates = row.own != null
                ? row.own.stream()
                        .filter(part ->
                                part.children().isEmpty() && !part.name().isEmpty())
                : row.cells.stream().skip(column);
        return candidates
                .map(Element::bounds)
                .filter(Objects::nonNull)
                .mapToInt(Rect::x)
                .findFirst();
    }

    /** A cell's text, to stand between bars. It is quoted only if it could pass for several cells or lines. */
    public static String cellText(String text) {
        boolean plain = text.indexOf('|') < 0
                && !text.startsWith("\"")
                && text.equals(Texts.oneLine(text).strip());
        return plain ? text : Texts.quote(text);
    }

    /** The cells between bars, without the empty ones at the end. */
    public static String joined(List<String> cells) {
        int end = cells.size();
        while (end > 0 && cells.get(end - 1).isEmpty()) {
            end--;
        }
        return String.join(" | ", cells.subList(0, end));
    }
}
