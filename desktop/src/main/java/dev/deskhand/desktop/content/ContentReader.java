package dev.deskhand.desktop.content;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Omission;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Result;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.element.ElementReader;
import dev.deskhand.desktop.element.TreeText;
import dev.deskhand.desktop.element.UnexposedParts;
import dev.deskhand.ui.reading.ContentRequest;
import dev.deskhand.ui.reading.TableReplies;
import dev.deskhand.ui.reading.TextReplies;
import dev.deskhand.ui.tree.CellRange;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementLine;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import dev.deskhand.ui.tree.ElementText;
import dev.deskhand.ui.tree.TableCells;
import dev.deskhand.ui.tree.TableRows;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads all that one element holds, on screen or not, through the accessibility tree. */
record ContentReader(ElementReader reader, ContentRequest request, Deadline deadline) {
    private static final int SELECTION_CHARS = 2000;

    /** Asks for all of an element, within the limits of another query. */
    static TreeQuery queryFor(String id, TreeQuery limits, Deadline deadline) {
        return new TreeQuery(
                new ElementScope.Under(id),
                true,
                limits.maxNodes(),
                limits.maxDepth(),
                deadline.remaining().dividedBy(3),
                EnumSet.allOf(ElementRole.class),
                TreeQuery.WHOLE_VALUE);
    }

    /** {@code alone} is the element that the query asks for, without its children. */
    Result read(ElementTree alone, TreeQuery query) {
        Element element = alone.root();
        String id = element.id();
        String heading = TreeText.header(alone) + "\n" + label(element);
        if (element.is(ElementState.SECRET)) {
            throw new Failure(
                    Code.PERMISSION_DENIED,
                    reader.refs().label(element) + " holds a secret, which is never read",
                    "computer_observe shows whether it is set");
        }
        boolean table = element.role() == ElementRole.TABLE || element.role() == ElementRole.LIST;
        Optional<TableCells> shape = table ? cells(id, new CellRange(0, 0, 0, 0)) : Optional.empty();
        if (shape.isPresent()) {
            Function<CellRange, TableCells> source = range -> cells(id, range)
                    .orElseThrow(() -> new Failure(Code.STALE_REF, "the table has gone", "observe again"));
            return Result.of(heading).plus(new TableReplies(source, request).read(shape.get(), patience()));
        }
        boolean complete = element.value() != null && !element.value().contains(Element.CHILD_MARK);
        // A window holds much that is hidden and is no part of what it says, such as its other tabs.
        ElementTree tree = complete
                ? alone
                : reader.read(query.withOffscreen(!element.role().isWindow()), deadline);
        return printed(heading, tree.root())
                .omitting(complete ? Optional.empty() : TreeText.cuts(tree, query))
                .omitting(UnexposedParts.in(tree))
                .omitting(Optional.of(Omission.leftOut(
                                "what the window has off screen",
                                "give a list, table or page in it as ref or selector"))
                        .filter(_ -> element.role().isWindow()
                                && tree.root().stream().anyMatch(ContentReader::scrolls)));
    }

    private static boolean scrolls(Element element) {
        return element.role() == ElementRole.SCROLL_BAR
                || element.role() == ElementRole.WEB_AREA
                || TableRows.isTabular(element);
    }

    private Result printed(String heading, Element root) {
        if (TableRows.isTabular(root) && (root.role() == ElementRole.TABLE || request.range() != null)) {
            Function<CellRange, TableCells> source = TableReplies.cellsOf(root);
            return Result.of(heading)
                    .plus(new TableReplies(source, request).read(source.apply(new CellRange(0, 0, 0, 0)), patience()));
        }
        ElementText content = ElementText.of(root);
        var starts = new TreeMap<Integer, Element>();
        int index = 0;
        for (ElementText.Passage passage : content.passages()) {
            starts.put(index, passage.source());
            index += passage.text().length() + 1;
        }
        Result text = TextReplies.of(content.text(), request, place -> {
            Element source = requireNonNull(starts.floorEntry(place)).getValue();
            return source.id().equals(root.id()) ? "" : " [ref=" + reader.refs().of(source) + "]";
        });
        boolean cut = root.stream()
                .map(Element::value)
                .anyMatch(value -> value != null && Texts.length(value) >= TreeQuery.WHOLE_VALUE);
        return withSelection(heading, root)
                .plus(text)
                .omitting(
                        cut
                                ? List.of(Omission.unread(
                                        "the text beyond " + TreeQuery.WHOLE_VALUE + " characters",
                                        "read the file itself"))
                                : List.of());
    }

    private Result withSelection(String heading, Element root) {
        List<String> holders = root.stream()
                .filter(element -> element.value() != null
                        && !element.value().isEmpty()
                        && !element.role().isRange())
                .map(Element::id)
                .toList();
        Optional<List<String>> pieces = Failure.tolerating(
                Set.of(Code.NOT_SUPPORTED), () -> reader.desktop().elements().selectedText(holders, deadline));
        if (pieces.isEmpty()) {
            return Result.of(heading).omitting(Omission.unread("the selection", "upgrade the executor"));
        }
        String selected = String.join("\n", pieces.get()).replace(Element.CHILD_MARK, "");
        int length = Texts.length(selected);
        return selected.isEmpty()
                ? Result.of(heading)
                : Result.of(heading + "\nSelected (" + Texts.count(length, "character") + "): "
                                + Texts.quote(selected, SELECTION_CHARS))
                        .with("selected_chars", length);
    }

    private String label(Element element) {
        return !element.isNamedByItsText()
                ? reader.refs().label(element)
                : ElementLine.withRef(reader.refs().of(element), element.role().toString());
    }

    private Optional<TableCells> cells(String id, CellRange range) {
        return reader.desktop().elements().cells(id, range, deadline);
    }

    /** Leaves time for the block that is being read when it ends. */
    private Deadline patience() {
        return deadline.within(deadline.remaining().multipliedBy(2).dividedBy(3));
    }
}
