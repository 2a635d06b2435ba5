package dev.deskhand.ui.reading;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Prints a page of a text, or of its lines that hold what is sought. */
public final class TextReplies {
    private TextReplies() {}

    /** {@code placeOf} may say, for an index in the text, where that lies in the program. */
    public static Result of(String text, ContentRequest request, Function<Integer, String> placeOf) {
        if (request.range() != null) {
            throw Failure.invalid("range chooses cells, and this is no table", "leave it out, or give a table's ref");
        }
        long lines = text.lines().count();
        String size = Texts.count(lines, "line") + ", " + Texts.count(Texts.length(text), "character");
        Pattern sought = request.pattern().orElse(null);
        if (sought == null) {
            return Result.of(size + ":", TextExcerpt.of(text, request.offset(), request.maxChars()))
                    .with("chars", Texts.length(text))
                    .with("lines", lines);
        }
        List<TextSearch.Hit> hits = TextSearch.hits(text, sought);
        var listing = new StringJoiner("\n");
        int index = 0;
        int offset = 0;
        for (TextSearch.Hit hit : hits) {
            offset += text.codePointCount(index, hit.index());
            index = hit.index();
            // Only what can be on this page is given a ref.
            boolean near = listing.length() <= 2L * (request.offset() + (long) request.maxChars());
            listing.add("line " + hit.line() + ", offset " + offset + (near ? placeOf.apply(index) : "") + ": "
                    + hit.excerpt());
        }
        String heading = (hits.isEmpty() ? "No match" : hits.size() == 1 ? "1 match" : hits.size() + " matches")
                + " in " + size + (hits.isEmpty() ? "." : ":");
        Result page = Result.of(heading, TextExcerpt.of(listing.toString(), request.offset(), request.maxChars()));
        return (hits.isEmpty() ? page.withText(heading) : page).with("matches", hits.size());
    }
}
