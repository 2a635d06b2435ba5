package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.drivers.common.accessibility.AccessibilityFailures;
import dev.deskhand.ui.tree.CellRange;
import dev.deskhand.ui.tree.TableCells;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the cells of a table that makes them on demand, by their places. */
final class AtspiTableReader {
    private static final int SCROLL_BAR = 48;

    /** For the rows or columns that are only partly on screen. */
    private static final int SLACK = 2;

    private static final int MOST_PARTS = 16;
    private static final int MOST_ROWS_NAMED = 20;

    private final AtspiRequests requests;
    private final AtspiNode table;
    private final boolean sheet;
    private final Map<String, String> formulas = new LinkedHashMap<>();
    private int rows;
    private int columns;
    private String selection = "";

    AtspiTableReader(AtspiRequests requests, AtspiAddress address) {
        this.requests = requests;
        table = requests.read(address);
        sheet = AtspiSheetView.isSheet(table);
    }

    Optional<TableCells> read(CellRange wanted) {
        if (!table.exists()) {
            throw AccessibilityFailures.gone();
        } else if (!table.offers("Table")
                || !(table.has(AtspiState.MANAGES_DESCENDANTS) || requests.toolkit == AtspiToolkit.QT)) {
            return Optional.empty();
        }
        requests.ask(table.address.get("Table", "NRows"), count -> rows = Math.max(0, count.integer()));
        requests.ask(table.address.get("Table", "NColumns"), count -> columns = Math.max(0, count.integer()));
        requests.require();
        CellRange range = wanted.within(rows, columns);
        if (range.row() < 0 || range.column() < 0 || (long) range.rows() * range.columns() > TableCells.MOST_CELLS) {
            throw Failure.invalid("the range lies before the table, or has too many cells", "ask for a smaller one");
        }
        var headers = new String[sheet ? 0 : range.columns()];
        var values = new String[range.rows()][range.columns()];
        boolean withFormulas = sheet && range.rows() * range.columns() <= TableCells.MOST_WITH_FORMULAS;
        if (sheet && wanted.isEmpty()) {
            narrowToUsedArea();
            askSelectedCells();
        } else if (!sheet) {
            askHeaders(range, headers);
            askSelectedRows();
        }
        for (int row = 0; row < range.rows(); row++) {
            String[] line = values[row];
            Arrays.fill(line, "");
            for (int column = 0; column < line.length; column++) {
                int place = column;
                var where = CellRange.cell(range.row() + row, range.column() + column);
                requests.ask(
                        AtspiCellLocator.objectAt(table.address, where.row(), where.column()),
                        object -> AtspiAddress.of(object).ifPresent(cell -> {
                            askValue(cell, text -> line[place] = text);
                            if (withFormulas) {
                                new AtspiSheetCell(requests, cell)
                                        .askFormula(formula -> formulas.put(where.toString(), formula));
                            }
                        }));
            }
        }
        requests.require();
        boolean titled = Stream.of(headers).anyMatch(header -> !header.isEmpty());
        return Optional.of(new TableCells(
                rows,
                columns,
                sheet,
                titled ? List.of(headers) : List.of(),
                Stream.of(values).map(List::of).toList(),
                selection,
                formulas));
    }

    private void askValue(AtspiAddress cell, Consumer<String> take) {
        if (sheet) {
            new AtspiSheetCell(requests, cell).askText(take);
            return;
        }
        var node = new AtspiNode(cell);
        requests.askAll(node);
        AtspiDetailReader.askIfSpacer(requests, node);
        requests.ask(cell.call("GetChildren"), children -> {
            String mark = !AtspiRoles.isCheckable(node) ? "" : node.has(AtspiState.CHECKED) ? "[x] " : "[ ] ";
            take.accept((mark + node.name).strip());
            // GTK packs an icon and several texts into one column, and hides some of them.
            var parts = new LinkedHashSet<String>();
            AtspiAddress.allOf(children)
                    .limit(node.name.isEmpty() ? MOST_PARTS : 0)
                    .forEach(part -> requests.ask(part.get("Name"), name -> {
                        parts.add(requests.name(name));
                        take.accept(String.join(" ", parts).strip());
                    }));
        });
    }

    private void askHeaders(CellRange range, String[] headers) {
        Arrays.fill(headers, "");
        for (int column = 0; column < headers.length; column++) {
            int place = column;
            requests.ask(
                    table.address.call("Table", "GetColumnDescription", "i", range.column() + column),
                    title -> headers[place] = requests.name(title));
        }
    }

    private void askSelectedRows() {
        requests.ask(table.address.call("Table", "GetSelectedRows"), chosen -> {
            String named = chosen.items().stream()
                    .limit(MOST_ROWS_NAMED)
                    .map(row -> String.valueOf(row.number() + 1))
                    .collect(Collectors.joining(", "));
            int more = chosen.size() - MOST_ROWS_NAMED;
            selection = named.isEmpty()
                    ? ""
                    : (chosen.size() == 1 ? "row " : "rows ") + named + (more > 0 ? " and " + more + " more" : "");
        });
    }

    private void askSelectedCells() {
        requests.ask(table.address.get("Selection", "NSelectedChildren"), count -> {
            if (count.integer() > 0) {
                askSelectedCell(
                        0,
                        first -> askSelectedCell(count.integer() - 1, last -> {
                            CellRange span = CellRange.parse(first + ":" + last);
                            selection = (long) span.rows() * span.columns() == count.integer()
                                    ? span.toString()
                                    : count.integer() + " cells, from " + first + " to " + last;
                        }));
            }
        });
    }

    private void askSelectedCell(int index, Consumer<CellRange> take) {
        requests.ask(
                table.address.call("Selection", "GetSelectedChild", "i", index),
                child -> AtspiAddress.of(child)
                        .ifPresent(cell -> requests.ask(
                                cell.get("Name"),
                                name -> CellRange.inName(name.text()).ifPresent(take))));
    }

    /**
     * Calc tells of its used area only through its scroll bars: each reaches one screen beyond the last cell that is
     * used or shown, and leaves out what is frozen.
     */
    private void narrowToUsedArea() {
        var view = new AtspiSheetView(requests, table.address);
        new AtspiVisibility(requests).measure(table);
        Optional<AtspiAddress> pane = parentOf(table.address).flatMap(this::parentOf);
        table.visiblePart().ifPresent(area -> view.find(area, () -> {}));
        List<AtspiNode> siblings = pane.stream()
                .flatMap(address -> AtspiAddress.allOf(requests.answer(address.call("GetChildren"))))
                .limit(MOST_PARTS)
                .map(AtspiNode::new)
                .toList();
        siblings.forEach(requests::askAll);
        requests.require();
        List<AtspiNode> bars = siblings.stream()
                .filter(bar -> bar.kind == SCROLL_BAR && bar.has(AtspiState.SHOWING))
                .toList();
        if (view.rows.isEmpty()) {
            return;
        }
        rows = used(bars, true, view.rows).orElse(rows);
        columns = used(bars, false, view.columns).orElse(columns);
    }

    private OptionalInt used(List<AtspiNode> bars, boolean vertical, NavigableSet<Integer> shown) {
        return bars.stream()
                .filter(bar -> bar.has(AtspiState.VERTICAL) == vertical)
                .mapToInt(bar -> {
                    int reach = requests.answer(bar.address.get("Value", "MaximumValue"))
                            .integer();
                    int thumb = requests.answer(bar.address.get("Value", "CurrentValue"))
                            .integer();
                    int frozen = Math.max(0, shown.first() - thumb);
                    int end = reach - shown.size() + frozen + SLACK;
                    return reach > 0 ? Math.max(end, shown.last() + 1) : 0;
                })
                .filter(end -> end > 0)
                .max();
    }

    private Optional<AtspiAddress> parentOf(AtspiAddress address) {
        return AtspiAddress.of(requests.answer(address.get("Parent")));
    }
}
