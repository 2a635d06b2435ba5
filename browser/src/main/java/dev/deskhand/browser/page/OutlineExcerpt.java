package dev.deskhand.browser.page;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.ui.outline.OutlineRow;
import java.util.List;
import java.util.StringJoiner;

/**
 * As many whole lines of an outline as fit.
 *
 * @param end the offset, in rows, that continues it
 */
public record OutlineExcerpt(String body, int end, int total) {
    public static OutlineExcerpt of(List<OutlineRow> rows, int offset, int maxChars) {
        if (offset > rows.size()) {
            throw Failure.invalid(
                    "offset " + offset + " is past the " + rows.size() + " nodes", "start again at offset 0");
        }
        var body = new StringJoiner("\n");
        int end = offset;
        for (; end < rows.size(); end++) {
            String line = PageOutline.line(rows.get(end));
            if (body.length() + line.length() + (end > offset ? 1 : 0) > maxChars) {
                break;
            }
            body.add(line);
        }
        return new OutlineExcerpt(body.toString(), end, rows.size());
    }

    public boolean truncated() {
        return end < total;
    }

    /** The lines, marked as the page's own words; {@code howToContinue} is said only if some were left out. */
    public String text(String howToContinue) {
        if (!truncated()) {
            return total == 0 ? "Nothing to show." : Texts.UNTRUSTED + "\n" + body;
        }
        return howToContinue + ".\n" + Texts.UNTRUSTED + "\n" + body + (body.isEmpty() ? "" : "\n") + "[... truncated: "
                + (total - end) + " more nodes]";
    }
}
