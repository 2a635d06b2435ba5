package dev.deskhand.desktop.driver;

import java.util.List;

/**
 * Some cells of a table, and what is known of the whole.
 *
 * @param rows no row beyond so many holds anything; likewise {@code columns}
 * @param sheet whether it is a spreadsheet, which has empty cells beyond those
 * @param headers the titles of the columns that were read; none if the table has none
 * @param values by row, from the first cell that was asked for, as far as the table reaches
 * @param selection the cells or rows that are selected, in words; empty if there are none
 */
public record TableCells(
        int rows, int columns, boolean sheet, List<String> headers, List<List<String>> values, String selection) {
    /** The most that one request may ask for. */
    public static final int MOST_CELLS = 20_000;
}
