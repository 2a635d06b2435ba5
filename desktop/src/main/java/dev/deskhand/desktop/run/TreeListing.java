package dev.deskhand.desktop.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.element.TreeText;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A tree as it was printed, within a size that every judge takes.
 *
 * @param dropped how many rows did not fit, and so have no ref
 */
public record TreeListing(ElementTree tree, List<Row> rows, int dropped, List<String> notes) {
    public static final int MAX_BYTES = 32_768;

    /** Kept free for the notes at the end. */
    private static final int NOTE_BYTES = 512;

    private static final int ANCESTORS = 3;

    /**
     * One printed element.
     *
     * @param depth its indentation; {@link #FLAT} for a line that names its ancestors instead
     * @param ancestors from its parent outwards, without the root
     */
    public record Row(String ref, Element element, int depth, List<Element> ancestors) {
        public static final int FLAT = -1;

        /** Its line without a ref, followed by its nearest named ancestors. */
        public String label(UnaryOperator<Element> shown) {
            return own(shown)
                    + ancestors.stream()
                            .filter(ancestor -> !ancestor.name().isEmpty())
                            .limit(ANCESTORS)
                            .map(ancestor -> " ← " + ElementLine.label(shown.apply(ancestor)))
                            .collect(Collectors.joining());
        }

        /** What must be the same for a row to count as unchanged. */
        String gist() {
            return depth + " " + own(UnaryOperator.identity());
        }

        private String own(UnaryOperator<Element> shown) {
            String line = ElementLine.of("", shown.apply(element));
            return line.substring(line.indexOf(' ') + 1);
        }

        private String line(UnaryOperator<Element> shown) {
            return depth == FLAT
                    ? "[ref=" + ref + "] " + label(shown)
                    : "  ".repeat(depth) + ElementLine.of(ref, shown.apply(element));
        }
    }

    /** Every element below the root that {@code printed} accepts, in document order and as yet without refs. */
    public static List<Row> rowsOf(Element root, Predicate<Element> printed) {
        var rows = new ArrayList<Row>();
        collect(root, List.of(), 0, printed, rows);
        return rows;
    }

    /** Gives refs to the rows, up to the first that does not fit. */
    public static TreeListing of(
            ElementTree tree, List<Row> wanted, Function<Element, String> refs, List<String> notes) {
        var rows = new ArrayList<Row>();
        int room = MAX_BYTES - NOTE_BYTES - TreeText.header(tree).getBytes(UTF_8).length;
        for (Row bare : wanted) {
            var row = new Row(refs.apply(bare.element), bare.element, bare.depth, bare.ancestors);
            room -= row.line(UnaryOperator.identity()).getBytes(UTF_8).length + 1;
            if (room < 0) {
                break;
            }
            rows.add(row);
        }
        return new TreeListing(tree, rows, wanted.size() - rows.size(), notes);
    }

    public String text() {
        return text(UnaryOperator.identity());
    }

    String text(UnaryOperator<Element> shown) {
        var text = new StringJoiner("\n").add(TreeText.header(tree));
        rows.forEach(row -> text.add(row.line(shown)));
        if (dropped > 0) {
            text.add("[" + dropped + " more lines did not fit; narrow it with root_ref]");
        }
        notes.forEach(text::add);
        return Texts.wellFormed(text.toString());
    }

    boolean differsFrom(TreeListing other) {
        return !rows.stream()
                .map(Row::gist)
                .toList()
                .equals(other.rows.stream().map(Row::gist).toList());
    }

    /** The row that shows the same as one of an earlier sheet: the same element, under the same words. */
    Optional<Row> again(Row earlier) {
        String label = earlier.label(UnaryOperator.identity());
        return rows.stream()
                .filter(row -> row.element.id().equals(earlier.element.id()))
                .filter(row -> row.label(UnaryOperator.identity()).equals(label))
                .findFirst();
    }

    private static void collect(
            Element parent, List<Element> ancestors, int depth, Predicate<Element> printed, List<Row> rows) {
        for (Element child : parent.children()) {
            boolean shown = printed.test(child);
            if (shown) {
                rows.add(new Row("", child, depth, ancestors));
            }
            if (!child.children().isEmpty()) {
                collect(
                        child,
                        Stream.concat(Stream.of(child), ancestors.stream()).toList(),
                        shown ? depth + 1 : depth,
                        printed,
                        rows);
            }
        }
    }
}
