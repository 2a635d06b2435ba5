package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.element.ElementActionResult.Way;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Selects cells of a spreadsheet through its name box, which reaches any cell and scrolls to it. */
public final class SheetNavigation {
    private static final String CELL = "(?:[A-Z]{1,2}|[A-W][A-Z]{2})(?:[1-9]\\d{0,5}|10[0-3]\\d{4}|104[0-8]\\d{3})";

    /** Nothing else may be entered, since a name box takes any other word for a name that is to be defined. */
    private static final Pattern RANGE =
            Pattern.compile(CELL + "(?::" + CELL + ")?|[A-Z]{1,3}:[A-Z]{1,3}|[1-9]\\d{0,6}:[1-9]\\d{0,6}");

    private static final Pattern END = Pattern.compile("([A-Z]*)(\\d*)");

    private final LiveElement box;
    private final String range;

    /** Sends nothing yet. */
    public SheetNavigation(ElementReader reader, ElementScope scope, String range, Deadline deadline) {
        this.range = range.replace("$", "").toUpperCase(Locale.ROOT);
        if (!RANGE.matcher(this.range).matches()) {
            throw Failure.invalid(
                    "range names no cells",
                    "write it like B7, A1:F300, C:C or 2:2, and select another sheet by its tab");
        }
        TreeQuery query = TreeQuery.of(scope).withValues(Set.of(ElementRole.TEXT_FIELD, ElementRole.COMBO_BOX), 100);
        Element root = reader.readWhenReady(query, deadline).root();
        Element window = root.children().stream()
                .filter(top -> top.role().isWindow() && top.is(ElementState.ACTIVE))
                .findFirst()
                .orElse(root);
        box = new LiveElement(reader, nameBox(window).id(), deadline);
    }

    /** It is known in any language by what it shows and where it is: the cells' address, right above the sheet's corner. */
    private static Element nameBox(Element window) {
        return window.stream()
                .filter(element -> element.role() == ElementRole.TABLE)
                .flatMap(sheet -> window.stream()
                        .filter(field -> field.role() == ElementRole.TEXT_FIELD && isAboveCorner(field, sheet)))
                .filter(field -> RANGE.matcher(String.valueOf(field.value())).matches())
                .findFirst()
                .or(() -> window.stream()
                        .filter(element -> element.name().equalsIgnoreCase("Name Box"))
                        .flatMap(Element::stream)
                        .filter(element -> element.role() == ElementRole.TEXT_FIELD)
                        .findFirst())
                .orElseThrow(() -> new Failure(
                        Code.ELEMENT_NOT_FOUND,
                        "the window shows no spreadsheet with a name box",
                        "close any dialog, end any edit of a cell with enter or escape, and show the formula bar"));
    }

    private static boolean isAboveCorner(Element field, Element sheet) {
        Rect own = field.bounds();
        Rect cells = sheet.bounds();
        return own == null || cells == null || (own.y() < cells.y() && own.x() <= cells.x() + own.w());
    }

    public ElementScope program() {
        return box.program();
    }

    /** The cells as they are entered. */
    public String range() {
        return range;
    }

    public ElementActionResult select() {
        return box.sent.reporting(() -> {
            var input = new ElementInput(box);
            input.retype(range);
            if (!box.comesTo(now -> range.equalsIgnoreCase(now.value()))) {
                input.press("escape");
                throw new Failure(Code.NOT_ACTIONABLE, "the name box did not take the range", "look at the window");
            }
            input.press("enter");
            if (!box.comesTo(now -> !now.is(ElementState.FOCUSED) && shows(String.valueOf(now.value())))
                    || !input.programHasKeyboard()) {
                throw new Failure(
                        Code.NOT_ACTIONABLE,
                        range + " was entered in the name box, but is not selected",
                        "look at the window, which may show a message");
            }
            return new ElementActionResult(box.shown(), Way.KEYS, true, "the keys now go to those cells");
        });
    }

    /** A name box puts corners in order, spells whole columns out, or shows only the first cell. */
    private boolean shows(String address) {
        Set<String> parts = END.matcher(address)
                .results()
                .flatMap(end -> Stream.of(end.group(1), end.group(2)))
                .collect(Collectors.toSet());
        String first = range.split(":", -1)[0];
        return END.matcher(first)
                .results()
                .allMatch(end -> parts.contains(end.group(1)) && parts.contains(end.group(2)));
    }
}
