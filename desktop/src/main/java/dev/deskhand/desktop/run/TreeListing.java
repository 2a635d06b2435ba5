package dev.deskhand.desktop.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.TextExcerpt;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.element.TreeText;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementLine;
import dev.deskhand.ui.tree.ElementOutline;
import dev.deskhand.ui.tree.ElementState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The part of a tree that fits a size which every judge takes.
 *
 * @param flat whether each line names its ancestors, in place of being indented under them
 */
public record TreeListing(ElementTree tree, List<Row> rows, boolean flat, List<Omission> omissions) {
    private static final int MAX_BYTES = 32_768;

    /** Kept free for the omissions at the end. */
    private static final int OMISSION_BYTES = 512;

    /** One listed element. */
    public record Row(String ref, ElementOutline.Entry entry) {
        public Element element() {
            return entry.element();
        }

        /** Its line without a ref, followed by its nearest named ancestors. */
        String label() {
            return ElementLine.unreferenced(element(), true)
                    + ElementLine.within(entry.ancestors(), ElementLine.NAME_CHARS);
        }

        Row masked(UnaryOperator<Element> mask) {
            List<Element> ancestors = entry.ancestors().stream().map(mask).toList();
            return new Row(
                    ref,
                    new ElementOutline.Entry(mask.apply(element()), entry.depth(), entry.insideHidden(), ancestors));
        }

        private String line(boolean flat) {
            return flat ? ElementLine.withRef(ref, label()) : entry.row(ref).line("");
        }
    }

    /** Gives refs to the entries, up to the first that does not fit. */
    public static TreeListing of(
            ElementTree tree,
            List<ElementOutline.Entry> entries,
            boolean flat,
            Function<Element, String> refs,
            List<Omission> omissions) {
        var rows = new ArrayList<Row>();
        Function<ElementOutline.Entry, String> line = entry -> {
            rows.add(new Row(refs.apply(entry.element()), entry));
            return rows.getLast().line(flat);
        };
        int room = MAX_BYTES - OMISSION_BYTES - bytes(TreeText.header(tree));
        TextExcerpt page = TextExcerpt.ofItems(entries, "lines", line, 0, room, TreeListing::bytes);
        return new TreeListing(
                tree,
                List.copyOf(rows.subList(0, page.end())),
                flat,
                Stream.concat(page.rest("narrow it with root_ref").stream(), omissions.stream())
                        .toList());
    }

    public Result toResult() {
        var text = new StringJoiner("\n").add(TreeText.header(tree));
        rows.forEach(row -> text.add(row.line(flat)));
        if (flat && rows.isEmpty()) {
            text.add("no matches");
        }
        return Result.of(Texts.wellFormed(text.toString())).omitting(omissions);
    }

    public String text() {
        return toResult().text();
    }

    TreeListing masked(UnaryOperator<Element> mask) {
        return new TreeListing(tree, rows.stream().map(row -> row.masked(mask)).toList(), flat, omissions);
    }

    /** Refs aside, since a view may give new ones with each read. */
    boolean readsTheSameAs(TreeListing other) {
        return withoutRefs().equals(other.withoutRefs());
    }

    /** A press moves the focus whether or not it does anything else, so only a field that has gained it counts. */
    boolean showsEffectSince(TreeListing before) {
        return !masked(TreeListing::unfocused).readsTheSameAs(before.masked(TreeListing::unfocused))
                || !before.focusedFields().containsAll(focusedFields());
    }

    private List<String> focusedFields() {
        return rows.stream()
                .map(Row::element)
                .filter(element ->
                        element.is(ElementState.FOCUSED) && element.role().isTextInput())
                .map(Element::id)
                .toList();
    }

    private static Element unfocused(Element element) {
        Set<ElementState> states = new HashSet<>(element.states());
        states.remove(ElementState.FOCUSED);
        return new Element(
                element.id(),
                element.role(),
                element.name(),
                element.description(),
                element.value(),
                states,
                element.bounds(),
                element.children());
    }

    /** The row that shows the same as one of an earlier listing: the same element, under the same words. */
    Optional<Row> again(Row earlier) {
        return rows.stream()
                .filter(row -> row.element().id().equals(earlier.element().id())
                        && row.label().equals(earlier.label()))
                .findFirst();
    }

    private List<String> withoutRefs() {
        return rows.stream().map(row -> row.entry.row("").line("")).toList();
    }

    private static int bytes(String text) {
        return text.getBytes(UTF_8).length;
    }
}
