package dev.deskhand.ui.outline;

import java.util.List;
import java.util.stream.Collectors;

/**
 * One printed element of an outline.
 *
 * @param id names the same element in every read, whether or not the text shows it as a ref
 * @param depth how many printed ancestors it has
 * @param text its line, without indentation
 * @param prominent whether it is a window or a dialog, whose appearance is told first
 */
public record OutlineRow(String id, int depth, String text, boolean prominent) {
    /** Its text after a bullet, which may be empty, indented two spaces a level. */
    public String line(String bullet) {
        return "  ".repeat(depth) + bullet + text;
    }

    public static String print(List<OutlineRow> rows) {
        return rows.stream().map(row -> row.line("")).collect(Collectors.joining("\n"));
    }
}
