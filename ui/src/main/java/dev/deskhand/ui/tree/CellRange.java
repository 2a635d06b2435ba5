package dev.deskhand.ui.tree;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A block of a table's cells, as a spreadsheet names it. Rows and columns count from 0.
 *
 * @param rows how many; a range of whole columns has {@link #ALL}, and one of whole rows has as many columns
 */
public record CellRange(int row, int column, int rows, int columns) {
    public static final int ALL = 1 << 30;
    public static final CellRange WHOLE = new CellRange(0, 0, ALL, ALL);

    private static final int LETTERS = 26;
    private static final Pattern CORNER = Pattern.compile("\\$?([A-Za-z]{1,3})?\\$?([1-9]\\d{0,7})?");
    private static final Pattern CELL = Pattern.compile("(?<![A-Za-z])[A-Z]{1,3}[1-9]\\d{0,7}\\b");

    public static CellRange cell(int row, int column) {
        return new CellRange(row, column, 1, 1);
    }

    /** From {@code B2}, {@code A1:F300}, {@code B:D} or {@code 5:9}. */
    public static CellRange parse(String text) {
        String[] corners = text.strip().split(":", -1);
        Matcher from = CORNER.matcher(corners[0]);
        Matcher to = CORNER.matcher(corners[corners.length - 1]);
        if (corners.length > 2 || !isCorner(from) || !isCorner(to)) {
            throw Failure.invalid(
                    "range " + Texts.quote(text, 40) + " names no cells", "write it like B2, A1:F300, B:D or 5:9");
        }
        int top = from.group(2) == null ? 0 : Integer.parseInt(from.group(2)) - 1;
        int bottom = to.group(2) == null ? top + ALL - 1 : Integer.parseInt(to.group(2)) - 1;
        int left = from.group(1) == null ? 0 : columnNamed(from.group(1));
        int right = to.group(1) == null ? left + ALL - 1 : columnNamed(to.group(1));
        return new CellRange(
                Math.min(top, bottom), Math.min(left, right), Math.abs(bottom - top) + 1, Math.abs(right - left) + 1);
    }

    /** The cell that a name such as "B2" or "Cell B2" stands for. */
    public static Optional<CellRange> inName(String name) {
        Matcher cell = CELL.matcher(name);
        return cell.find() ? Optional.of(parse(cell.group())) : Optional.empty();
    }

    public static String columnName(int column) {
        return column < 0 ? "" : columnName(column / LETTERS - 1) + (char) ('A' + column % LETTERS);
    }

    public boolean isEmpty() {
        return rows <= 0 || columns <= 0;
    }

    public int endRow() {
        return row + rows;
    }

    public int endColumn() {
        return column + columns;
    }

    /** The part of it that a table of this size has. */
    public CellRange within(int tableRows, int tableColumns) {
        return new CellRange(
                row, column, Math.clamp(tableRows - row, 0, rows), Math.clamp(tableColumns - column, 0, columns));
    }

    /** The same columns from one row up to, but without, another. */
    public CellRange withRows(int from, int to) {
        return new CellRange(from, column, to - from, columns);
    }

    @Override
    public String toString() {
        String first = columnName(column) + (row + 1);
        return rows == 1 && columns == 1 ? first : first + ":" + columnName(endColumn() - 1) + endRow();
    }

    private static boolean isCorner(Matcher corner) {
        return corner.matches() && (corner.group(1) != null || corner.group(2) != null);
    }

    private static int columnNamed(String letters) {
        return letters.toUpperCase(Locale.ROOT).chars().reduce(0, (sum, letter) -> sum * LETTERS + letter - 'A' + 1)
                - 1;
    }
}
