package dev.deskhand.ui.tree;

import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.outline.OutlineRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;

/** Prints an outline's tables a row to a line, and its trees with their depth. */
final class OutlineTables {
    /** In a table with no more cells than this, each has its ref. */
    private static final int FEW_CELLS = 20;

    /** A row with more in it than this lays out a page, and is no record. */
    private static final int MOST_IN_CELL = 4;

    private static final int CELL_CHARS = 120;

    private final Function<Element, String> refs;
    private final boolean everyRef;
    private final Map<String, ElementOutline.Entry> printed = new HashMap<>();

    /** For the id of each element in a row, that row's line; nothing for a row that is not printed. */
    private final Map<String, Optional<OutlineRow>> lines = new HashMap<>();

    private final Map<String, Integer> deeper = new HashMap<>();

    private OutlineTables(Function<Element, String> refs, boolean everyRef) {
        this.refs = refs;
        this.everyRef = everyRef;
    }

    /** With {@code cellRefs}, every cell has its ref where that is cheap, or where the table itself was asked for. */
    static List<OutlineRow> rows(List<ElementOutline.Entry> entries, Function<Element, String> refs, boolean cellRefs) {
        var tables = new OutlineTables(refs, cellRefs);
        entries.forEach(entry -> tables.printed.put(entry.element().id(), entry));
        var rows = new ArrayList<OutlineRow>();
        var done = new HashSet<String>();
        for (ElementOutline.Entry entry : entries) {
            Element element = entry.element();
            Optional<OutlineRow> line = tables.lines.get(element.id());
            if (line != null) {
                line.filter(row -> done.add(row.id())).ifPresent(rows::add);
                continue;
            }
            int depth = entry.depth() + tables.deeper.getOrDefault(element.id(), 0);
            rows.add(entry.row(refs.apply(element), depth));
            if (TableRows.isSheet(element)) {
                rows.addAll(tables.sheet(element, depth + 1));
            } else if (TableRows.isTabular(element)) {
                tables.collapse(element, depth + 1, entry.equals(entries.getFirst()));
            }
        }
        return rows;
    }

    private List<OutlineRow> sheet(Element sheet, int depth) {
        sheet.children().forEach(cell -> lines.put(cell.id(), Optional.empty()));
        List<TableRows.Row> all = TableRows.of(sheet);
        var rows = new ArrayList<OutlineRow>();
        List<String> columns = all.getFirst().cells().stream()
                .map(cell -> CellRange.columnName(placeOf(cell).column()))
                .toList();
        String first = sheet.children().getFirst().name();
        rows.add(new OutlineRow(
                sheet.id() + " view",
                depth,
                first + ":" + sheet.children().getLast().name()
                        + " on screen; a cell's selector is like table_cell[name='" + first + "']. Columns: "
                        + TableRows.joined(columns),
                false));
        for (TableRows.Row row : all) {
            String values = TableRows.joined(row.cells().stream()
                    .map(cell -> TableRows.cellText(Texts.cut(ElementText.inline(cell), CELL_CHARS)))
                    .toList());
            int number = placeOf(row.cells().getFirst()).row() + 1;
            if (!values.isEmpty()) {
                rows.add(new OutlineRow(sheet.id() + " row " + number, depth, number + ": " + values, false));
            }
        }
        return rows;
    }

    private static CellRange placeOf(Element cell) {
        return TableRows.placeOf(cell).orElseThrow();
    }

    private void collapse(Element table, int depth, boolean askedFor) {
        List<TableRows.Row> rows = TableRows.of(table);
        boolean allRefs = everyRef
                && (askedFor
                        || rows.stream().mapToInt(row -> row.cells().size()).sum() <= FEW_CELLS);
        for (TableRows.Row row : rows) {
            if (isRecord(row)) {
                Optional<OutlineRow> line = line(row, depth + row.depth(), allRefs);
                row.stream().forEach(part -> lines.put(part.id(), line));
            } else {
                row.stream().forEach(part -> deeper.merge(part.id(), row.depth(), Integer::sum));
            }
        }
    }

    private boolean isRecord(TableRows.Row row) {
        return row.cells().size() > 1
                && row.cells().stream()
                        .allMatch(
                                cell -> (cell.role() == ElementRole.TABLE_CELL || cell.role() == ElementRole.TREE_ITEM)
                                        && partsOf(cell).size() <= MOST_IN_CELL
                                        && cell.stream().noneMatch(TableRows::isTabular));
    }

    private List<Element> partsOf(Element cell) {
        return cell.stream().filter(part -> printed.containsKey(part.id())).toList();
    }

    private Optional<OutlineRow> line(TableRows.Row row, int depth, boolean allRefs) {
        var cells = new ArrayList<String>();
        Element lead = row.own();
        for (Element cell : row.cells()) {
            var words = new StringJoiner(" ");
            List<Element> parts = partsOf(cell);
            for (Element part : parts) {
                if (lead == null && !part.name().isEmpty()) {
                    lead = part;
                    words.add(ElementLine.of(refs.apply(part), part));
                } else if (!isPlain(part)) {
                    words.add(ElementLine.of(refs.apply(part), part));
                } else if (!part.name().isEmpty()) {
                    words.add(brief(part, allRefs));
                }
            }
            cells.add(parts.isEmpty() && allRefs && cell.children().isEmpty() ? brief(cell, true) : words.toString());
        }
        String text = TableRows.joined(cells);
        if (text.isEmpty()) {
            return Optional.empty();
        }
        Element own = row.own();
        String id = (lead != null ? lead : row.cells().getFirst()).id();
        return Optional.of(new OutlineRow(
                id, depth, own == null ? text : ElementLine.of(refs.apply(own), own.withName("")) + " " + text, false));
    }

    private String brief(Element part, boolean withRef) {
        String name = Texts.quote(part.name(), CELL_CHARS);
        return withRef ? ElementLine.withRef(refs.apply(part), name) : name;
    }

    private static boolean isPlain(Element part) {
        return switch (part.role()) {
            case TABLE_CELL, TREE_ITEM, STATIC_TEXT, GROUP, IMAGE ->
                !part.is(ElementState.CHECKABLE)
                        && !part.is(ElementState.EDITABLE)
                        && (part.value() == null || part.isNamedByItsText());
            default -> false;
        };
    }
}
