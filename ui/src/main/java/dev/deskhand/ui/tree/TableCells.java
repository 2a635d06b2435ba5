package dev.deskhand.ui.tree;

import java.util.List;
import java.util.Map;

/**
 * Some cells of a table, and what is known of the whole.
 *
 * @param rows no row beyond so many holds anything; likewise {@code columns}
 * @param sheet whether it is a spreadsheet, which has empty cells beyond those
 * @param headers the titles of the columns that were read; none if the table has none
 * @param values by row, from the first cell that was asked for, as far as the table reaches
 * @param selection the cells or rows that are selected, in words; empty if there are none
 * @param formulas by the name of their cells, in a range of no more than {@link #MOST_WITH_FORMULAS} cells
 */
public record TableCells(
        int rows,
        int columns,
        boolean sheet,
        List<String> headers,
        List<List<String>> values,
        String selection,
        Map<String, String> formulas) {
    /** Asking for a cell's formula takes longer than reading it, so a larger range gives none. */
    public static final int MOST_WITH_FORMULAS = 100;

    /** Stands for the value of a formula for which the program gives no text: an error, or else an empty result. */
    public static final String NO_RESULT = "#ERROR?";

    /** The most that one request may ask for. */
    public static final int MOST_CELLS = 20_000;
}
