package dev.deskhand.core.text;

import dev.deskhand.core.failure.Failure;

/**
 * One page of a long text. Offsets count code points.
 *
 * @param end the offset that continues after this page
 * @param total the length of the whole text
 */
public record TextExcerpt(String body, int end, int total) {
    /** The usual value of a tool's {@code max_chars}. */
    public static final int DEFAULT_CHARS = 20_000;

    /** The page from {@code offset}. It ends with a whole line unless that would waste half of it. */
    public static TextExcerpt of(String text, int offset, int maxChars) {
        int total = Texts.length(text);
        if (offset > total) {
            throw Failure.invalid(
                    "offset " + offset + " is past the end of the " + total + " characters", "start again at offset 0");
        }
        int from = text.offsetByCodePoints(0, offset);
        if (total - offset <= maxChars) {
            return new TextExcerpt(text.substring(from), total, total);
        }
        int to = text.offsetByCodePoints(from, maxChars);
        int lineEnd = text.lastIndexOf('\n', to - 1) + 1;
        String body = text.substring(from, lineEnd > (from + to) / 2 ? lineEnd : to);
        return new TextExcerpt(body, offset + Texts.length(body), total);
    }

    public boolean truncated() {
        return end < total;
    }

    /** The page, and how to get the rest if there is any. */
    public String text() {
        if (!truncated()) {
            return body;
        }
        return body + (body.endsWith("\n") ? "" : "\n") + "[... truncated: " + (total - end)
                + " more characters; continue with offset=" + end + "]";
    }
}
