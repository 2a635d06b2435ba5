package dev.deskhand.ui.reading;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.ui.tree.CellRange;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementText;
import dev.deskhand.ui.tree.TableCells;
import dev.deskhand.ui.tree.TableRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Prints a table by rows. It reads a block at a time, and no further than the reply or the time reaches. */
public final class TableReplies {
    private static final int BLOCK_CELLS = 2000;

    /** A sheet that does not tell how far it is used is read so far. */
    private static final int MOST_COLUMNS = 1024;

    private static final int USUAL_COLUMNS = 26;

    private final Function<CellRange, TableCells> source;
    private final ContentRequest request;
    private final StringBuilder body = new StringBuilder();
    private final List<Omission> omissions = new ArrayList<>();
    private final Optional<Pattern> sought;
    private final List<String> formulas = new ArrayList<>();
    private int printedRows;
    private int lastRow = -1;
    private int width;
    private boolean errors;

    public TableReplies(Function<CellRange, TableCells> source, ContentRequest request) {
        this.source = source;
        this.request = request;
        sought = request.pattern();
    }

    /** Stands in for a driver where a table's cells are its children. */
    public static Function<CellRange, TableCells> cellsOf(Element table) {
        List<List<String>> all = TableRows.of(table).stream()
                .map(row -> row.cells().isEmpty() && row.own() != null
                        ? List.of(ElementText.inline(row.own()))
                        : row.cells().stream().map(ElementText::inline).toList())
                .toList();
        int columns = all.stream().mapToInt(List::size).max().orElse(0);
        return range -> new TableCells(
                all.size(),
                columns,
                false,
                List.of(),
                all.stream()
                        .skip(range.row())
                        .limit(range.rows())
                        .map(row -> row.stream()
                                .skip(range.column())
                                .limit(range.columns())
                                .toList())
                        .toList(),
                "",
                Map.of());
    }

    /** {@code shape} is the answer for an empty range. No block is begun once {@code patience} is over. */
    public Result read(TableCells shape, Deadline patience) {
        CellRange wanted = bounded(shape);
        int next = wanted.row();
        List<String> headers = List.of();
        long enough = request.offset() + (long) request.maxChars();
        while (next < wanted.endRow() && !wanted.isEmpty() && body.codePointCount(0, body.length()) <= enough) {
            if (next > wanted.row() && patience.expired()) {
                break;
            }
            int end = Math.min(wanted.endRow(), next + Math.max(1, BLOCK_CELLS / wanted.columns()));
            TableCells block = source.apply(wanted.withRows(next, end));
            headers = block.headers();
            block.formulas().forEach((cell, formula) -> formulas.add(cell + " " + TableRows.cellText(formula)));
            for (List<String> row : block.values()) {
                add(next++, row);
            }
            next = end;
        }
        TextExcerpt page = TextExcerpt.of(body.toString().stripTrailing(), request.offset(), request.maxChars());
        boolean unread = next < wanted.endRow() && !wanted.isEmpty();
        if (page.truncated() || unread) {
            int from = page.truncated() ? rowAt(page.end()) : next;
            String rest = "continue with range=" + wanted.withRows(from, wanted.endRow());
            omissions.add(
                    page.truncated()
                            ? new Omission(
                                    Omission.Kind.TRUNCATED,
                                    "from row " + (from + 1) + " on",
                                    from > wanted.row() ? rest : "raise max_chars")
                            : Omission.unread("the rows from " + (from + 1) + " on were not read in time", rest));
        }
        if (errors && shape.sheet()) {
            omissions.add(Omission.unread(
                    "what the cells marked " + TableCells.NO_RESULT
                            + " show: an error such as #DIV/0!, or else nothing",
                    "select one and take a screenshot"));
        }
        String columns = printedRows == 0 ? "" : "\nColumns: " + columnNames(wanted, headers) + "\n";
        String selection = shape.selection().isEmpty() ? "" : "\nSelected: " + Texts.oneLine(shape.selection());
        return Result.of(summary(shape, wanted.withRows(wanted.row(), next), unread)
                        + selection
                        + columns
                        + page.body()
                        + formulaLine(wanted))
                .omitting(omissions)
                .with("rows", printedRows)
                .with("truncated", page.truncated() || unread)
                .withOptional("next_offset", page.truncated() ? page.end() : null)
                .withOptional("matches", request.search() == null ? null : printedRows);
    }

    private String formulaLine(CellRange wanted) {
        boolean all = (long) wanted.rows() * wanted.columns() <= TableCells.MOST_WITH_FORMULAS;
        return all && !formulas.isEmpty() && sought.isEmpty() ? "\nFormulas: " + TableRows.joined(formulas) : "";
    }

    private CellRange bounded(TableCells shape) {
        CellRange asked = Objects.requireNonNullElse(request.range(), CellRange.WHOLE);
        CellRange there = asked.within(shape.rows(), shape.columns());
        if (shape.sheet() && asked.rows() < CellRange.ALL && asked.columns() < CellRange.ALL && there.isEmpty()) {
            return asked.within(asked.row() + Math.min(asked.rows(), BLOCK_CELLS), asked.column() + USUAL_COLUMNS);
        } else if (there.isEmpty() && !shape.sheet() && request.range() != null) {
            throw Failure.invalid(
                    "the range lies outside the table, which has " + Texts.count(shape.rows(), "row") + " and "
                            + Texts.count(shape.columns(), "column"),
                    "give one within it");
        } else if (there.columns() <= MOST_COLUMNS) {
            return there;
        }
        int end = there.column() + (asked.columns() < CellRange.ALL ? MOST_COLUMNS : USUAL_COLUMNS);
        omissions.add(Omission.unread("the columns from " + CellRange.columnName(end) + " on", "give them as range"));
        return there.within(shape.rows(), end);
    }

    private void add(int row, List<String> values) {
        List<String> cells = values.stream().map(TableRows::cellText).toList();
        String line = TableRows.joined(cells);
        if (line.isEmpty()) {
            return;
        }
        lastRow = row;
        errors |= values.contains(TableCells.NO_RESULT);
        for (int column = width; column < cells.size(); column++) {
            width = cells.get(column).isEmpty() ? width : column + 1;
        }
        if (sought.map(words ->
                        values.stream().anyMatch(value -> words.matcher(value).find()))
                .orElse(true)) {
            printedRows++;
            body.append(row + 1).append(": ").append(line).append('\n');
        }
    }

    /** The row whose line holds the character at an offset. */
    private int rowAt(int offset) {
        int start = body.lastIndexOf("\n", body.offsetByCodePoints(0, offset) - 1) + 1;
        return Integer.parseInt(body.substring(start, body.indexOf(":", start))) - 1;
    }

    private String summary(TableCells shape, CellRange read, boolean unread) {
        String size = !shape.sheet()
                ? Texts.count(shape.rows(), "row") + ", " + Texts.count(shape.columns(), "column") + "."
                : lastRow < 0
                        ? (request.range() == null && !unread ? "The sheet" : read.toString()) + " is empty."
                        : "Values in " + new CellRange(read.row(), read.column(), lastRow - read.row() + 1, width)
                                + (unread ? " so far." : ".");
        if (request.search() == null) {
            return size;
        }
        return size + " " + (printedRows == 0 ? "No row" : Texts.count(printedRows, "row")) + " with that text"
                + (unread ? " in " + read : "") + ".";
    }

    private String columnNames(CellRange range, List<String> headers) {
        return TableRows.joined(IntStream.range(0, Math.max(width, headers.size()))
                .mapToObj(column -> CellRange.columnName(range.column() + column)
                        + (column < headers.size() && !headers.get(column).isEmpty()
                                ? " " + Texts.quote(headers.get(column))
                                : ""))
                .toList());
    }
}
