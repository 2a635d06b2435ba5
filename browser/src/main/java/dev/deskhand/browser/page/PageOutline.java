package dev.deskhand.browser.page;

import dev.deskhand.browser.engine.FrameDocument;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.ui.outline.OutlineRow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A page as rows, with its frames' rows in their places.
 *
 * @param cutTexts the whole of each text that its row cuts, by the row's id
 * @param documents all that were read
 */
public record PageOutline(
        List<OutlineRow> rows, List<Omission> omissions, Map<String, String> cutTexts, List<FrameDocument> documents) {
    private static final Pattern QUOTED_OR_REF = Pattern.compile(PageTarget.QUOTED + "|\\[ref=");

    /** How much is said of text. */
    public enum Detail {
        /** The start of each long text. */
        BRIEF,
        /** Every text whole, and every option of a list. */
        FULL,
        /** For telling what changed, so also what is behind a dialog. */
        COMPARED
    }

    public static PageOutline of(PageAccess access, @Nullable PageTarget scope, Detail detail) {
        return OutlineReader.read(access, scope, detail);
    }

    /** Tells of the texts that these rows cut. */
    public Optional<Omission> cutIn(List<OutlineRow> shown) {
        long cut = shown.stream().filter(row -> cutTexts.containsKey(row.id())).count();
        return cut == 0
                ? Optional.empty()
                : Optional.of(Omission.leftOut("the end of " + Texts.count(cut, "long text"), "use browse_read"));
    }

    /** A table's row may have one for each cell. */
    public static long refsIn(List<OutlineRow> rows) {
        return rows.stream()
                .flatMap(row -> QUOTED_OR_REF.matcher(row.text()).results())
                .filter(found -> found.group().startsWith("["))
                .count();
    }

    static boolean hasRef(OutlineRow row) {
        return row.text().contains(" [ref=e");
    }

    /** The rows that hold the text, each with its ancestors and with what is inside or right beside it. */
    public PageOutline search(String text) {
        String wanted = text.toLowerCase(Locale.ROOT);
        var kept = new BitSet();
        var path = new ArrayList<Integer>();
        for (int i = 0; i < rows.size(); i++) {
            OutlineRow row = rows.get(i);
            path.subList(Math.min(row.depth(), path.size()), path.size()).clear();
            path.add(i);
            String whole = row.text() + cutTexts.getOrDefault(row.id(), "");
            if (whole.toLowerCase(Locale.ROOT).contains(wanted)) {
                path.forEach(kept::set);
                boolean prose = row.text().startsWith("text ");
                for (int next = i + 1;
                        next < rows.size() && belongs(rows.get(next), row, prose && next - i <= 5);
                        next++) {
                    kept.set(next);
                }
            }
        }
        return new PageOutline(kept.stream().mapToObj(rows::get).toList(), omissions, cutTexts, documents);
    }

    /** Text has no children, but the controls that follow it are usually what it is about. */
    private static boolean belongs(OutlineRow later, OutlineRow match, boolean withNeighbours) {
        return later.depth() > match.depth() || (withNeighbours && later.depth() == match.depth() && hasRef(later));
    }

    /** As many whole rows as fit. The offset counts rows. */
    public static TextExcerpt excerpt(List<OutlineRow> rows, int offset, int maxChars) {
        return TextExcerpt.ofItems(rows, "nodes", row -> row.line("- "), offset, maxChars);
    }

    /** The rows, marked as the page's own words; {@code howToContinue} is said first, and only if some were left out. */
    public static Result reply(TextExcerpt rows, String howToContinue) {
        String text = rows.total() == 0 ? "Nothing to show." : Texts.UNTRUSTED + "\n" + rows.body();
        return Result.of(rows.truncated() ? howToContinue + ".\n" + text : text).omitting(rows.rest(""));
    }
}
