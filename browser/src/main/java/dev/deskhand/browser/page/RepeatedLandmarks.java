package dev.deskhand.browser.page;

import dev.deskhand.browser.session.OpenPage;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.ui.outline.OutlineRow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A site repeats its header, menus and footer on every page, and a caller who has just read them need not again. */
public final class RepeatedLandmarks {
    private static final Pattern HEAD = Pattern.compile("(banner|navigation|complementary|contentinfo)( \".*\")?");
    private static final Pattern REF = Pattern.compile(" \\[ref=e(\\d{1,9})]");
    private static final int LEAST_ROWS = 3;

    private RepeatedLandmarks() {}

    /** Notes the landmarks that lie wholly within the first rows, which the caller is being shown. */
    public static void shown(OpenPage page, List<OutlineRow> rows, int count) {
        page.showLandmarks(within(rows, count));
    }

    /** Lists a new page, with one line for each landmark that is as it was last shown. */
    static TextExcerpt brief(OpenPage page, List<OutlineRow> rows, int maxChars) {
        var known = new HashSet<String>();
        var kept = new ArrayList<OutlineRow>();
        for (int at = 0; at < rows.size(); ) {
            List<OutlineRow> landmark = startingAt(rows, at);
            Optional<OutlineRow> folded =
                    page.landmarksShown().contains(content(landmark)) ? fold(landmark) : Optional.empty();
            kept.add(folded.orElse(rows.get(at)));
            folded.ifPresent(_ -> known.add(content(landmark)));
            at += folded.isPresent() ? landmark.size() : 1;
        }
        TextExcerpt listing = PageOutline.excerpt(kept, 0, maxChars);
        known.addAll(within(kept, listing.end()));
        page.showLandmarks(known);
        return listing;
    }

    private static Set<String> within(List<OutlineRow> rows, int count) {
        var contents = new HashSet<String>();
        for (int at = 0; at < count; at++) {
            List<OutlineRow> landmark = startingAt(rows, at);
            if (landmark.size() >= LEAST_ROWS && at + landmark.size() <= count) {
                contents.add(content(landmark));
            }
        }
        return contents;
    }

    private static List<OutlineRow> startingAt(List<OutlineRow> rows, int at) {
        if (!HEAD.matcher(rows.get(at).text()).matches()) {
            return List.of();
        }
        int end = at + 1;
        while (end < rows.size() && rows.get(end).depth() > rows.get(at).depth()) {
            end++;
        }
        return rows.subList(at, end);
    }

    private static String content(List<OutlineRow> landmark) {
        return landmark.stream()
                .map(row -> row.depth() + REF.matcher(row.text()).replaceAll(" [ref]"))
                .collect(Collectors.joining("\n"));
    }

    /** Empty unless the refs count up one by one, since only then does their range tell each control's. */
    private static Optional<OutlineRow> fold(List<OutlineRow> landmark) {
        List<Integer> refs = landmark.stream()
                .flatMap(row -> REF.matcher(row.text()).results())
                .map(ref -> Integer.valueOf(ref.group(1)))
                .toList();
        if (IntStream.range(0, refs.size()).anyMatch(index -> refs.get(index) != refs.getFirst() + index)) {
            return Optional.empty();
        }
        String range = refs.isEmpty() ? "" : ", refs now e" + refs.getFirst() + " to e" + refs.getLast();
        OutlineRow head = landmark.getFirst();
        return Optional.of(new OutlineRow(head.id(), head.depth(), head.text() + " [as before" + range + "]", false));
    }
}
