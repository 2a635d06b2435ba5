package dev.deskhand.ui.changes;

import dev.deskhand.ui.outline.OutlineRow;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One side of a comparison, without most of the rows and paragraphs that only it has in a table, list or document that
 * both have. Scrolling brings them by the dozen.
 *
 * @param dropped how many were taken out
 */
public record ScrolledRows(List<OutlineRow> rows, int dropped) {
    /** Up to so many are all told. */
    private static final int FEW = 10;

    /** {@code kept} is how many of them stay, if there are more than a few. */
    public static ScrolledRows of(List<OutlineRow> rows, Element root, Element otherRoot, int kept) {
        Set<String> shared = otherRoot.stream().map(Element::id).collect(Collectors.toSet());
        Set<String> passing = root.stream()
                .filter(container -> shared.contains(container.id()))
                .flatMap(container -> container.children().stream())
                .filter(child -> !shared.contains(child.id()) && (child.role().isItem() || isParagraph(child)))
                .flatMap(Element::stream)
                .map(Element::id)
                .collect(Collectors.toSet());
        List<OutlineRow> own =
                rows.stream().filter(row -> passing.contains(row.id())).toList();
        if (own.size() <= FEW) {
            return new ScrolledRows(rows, 0);
        }
        var excess = new HashSet<>(own.subList(kept, own.size()));
        return new ScrolledRows(
                rows.stream().filter(row -> !excess.contains(row)).toList(), excess.size());
    }

    /** As in {@code + 31 more rows or paragraphs}. */
    public Stream<String> summary(String sign) {
        return Stream.of(sign + " " + dropped + " more rows or paragraphs").filter(_ -> dropped > 0);
    }

    private static boolean isParagraph(Element element) {
        return element.isNamedByItsText()
                || (element.role() == ElementRole.TEXT_AREA && element.name().isEmpty());
    }
}
