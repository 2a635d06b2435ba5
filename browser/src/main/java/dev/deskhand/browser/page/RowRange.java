package dev.deskhand.browser.page;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rows of a table, counted from 1 below its headings. Both ends belong to it. */
public record RowRange(int first, int last) {
    private static final Pattern WRITTEN = Pattern.compile("(\\d{1,9})(?: ?- ?(\\d{1,9}))?");

    public static RowRange parse(String written) {
        Matcher parts = WRITTEN.matcher(written.strip());
        if (parts.matches()) {
            int first = Integer.parseInt(parts.group(1));
            int last = parts.group(2) == null ? first : Integer.parseInt(parts.group(2));
            if (first >= 1 && last >= first) {
                return new RowRange(first, last);
            }
        }
        throw Failure.invalid(
                Texts.quote(written, 40) + " names no rows", "write rows like \"101-150\", counting from 1");
    }
}
