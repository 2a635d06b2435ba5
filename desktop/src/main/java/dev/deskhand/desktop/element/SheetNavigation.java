package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.failure.SendTracker;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.element.ElementActionResult.Way;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.CellRange;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import dev.deskhand.ui.tree.TableCells;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Selects and fills cells of a spreadsheet through its name box, which reaches any cell and scrolls to it. */
public final class SheetNavigation {
    /** A name box takes an address beyond these for a name that is to be defined. */
    private static final int MOST_ROWS = 1 << 20;

    private static final int MOST_COLUMNS = 1 << 14;

    private static final Pattern ADDRESS =
            Pattern.compile("[A-Z]{1,3}\\d{1,7}(:[A-Z]{1,3}\\d{1,7})?|[A-Z]{1,3}:[A-Z]{1,3}|\\d{1,7}:\\d{1,7}");

    private final LiveElement box;
    private final String range;
    private final CellRange cells;
    private final @Nullable Element sheet;

    /** Sends nothing yet. */
    public SheetNavigation(ElementReader reader, ElementScope scope, String range, Deadline deadline) {
        this(reader, scope, range, new SendTracker(), deadline);
    }

    private SheetNavigation(
            ElementReader reader, ElementScope scope, String range, SendTracker sent, Deadline deadline) {
        this.range = range.replace("$", "").toUpperCase(Locale.ROOT);
        cells = CellRange.parse(range);
        if (!ADDRESS.matcher(this.range).matches()
                || (cells.rows() != CellRange.ALL && cells.endRow() > MOST_ROWS)
                || (cells.columns() != CellRange.ALL && cells.endColumn() > MOST_COLUMNS)) {
            throw Failure.invalid("range names no cells of a sheet", "write it like B2, A1:F300, B:D or 5:9");
        }
        TreeQuery query = TreeQuery.of(scope).withValues(Set.of(ElementRole.TEXT_FIELD, ElementRole.COMBO_BOX), 100);
        Element window =
                OnlyMatch.windowInUse(reader.readWhenReady(query, deadline).root());
        sheet = window.stream()
                .filter(element -> element.role() == ElementRole.TABLE)
                .max(Comparator.comparingLong(Element::pixels))
                .orElse(null);
        box = new LiveElement(reader, nameBox(window).id(), sent, deadline);
    }

    static SheetNavigation to(LiveElement cell) {
        return new SheetNavigation(
                cell.reader, cell.surroundings(), cell.element().name(), cell.sent, cell.deadline);
    }

    /** It is known in any language by what it shows and where it is: the cells' address, right above the sheet's corner. */
    private static Element nameBox(Element window) {
        return window.stream()
                .filter(element -> element.role() == ElementRole.TABLE || UnexposedParts.isMute(element))
                .flatMap(sheet -> window.stream()
                        .filter(field -> field.role() == ElementRole.TEXT_FIELD && isAboveCorner(field, sheet)))
                .filter(field -> ADDRESS.matcher(String.valueOf(field.value())).matches())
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

    /** Types into the cell, or into all the cells at once, where a formula's references then shift from cell to cell. */
    public ElementActionResult enter(String text) {
        return box.sent.reporting(() -> {
            if (text.chars().anyMatch(Character::isISOControl)
                    || cells.rows() == CellRange.ALL
                    || cells.columns() == CellRange.ALL) {
                throw Failure.invalid(
                        "set_value puts one line into a cell or a block of cells",
                        "for more, select the first cell and use computer_type with tabs and line breaks");
            }
            box.desktop().input().validate(new Gesture.Type(text), box.deadline);
            Optional<String> before = lastCell();
            var _ = select();
            var input = new ElementInput(box);
            if (!text.isEmpty()) {
                input.send(new Gesture.Type(text));
                box.awaitProgram();
            }
            // After typing, this drops what the program has added from other cells of the column.
            input.press("delete");
            if (text.isEmpty()) {
                // Calc keeps the old text of the cell that the cursor is on.
                input.press("down");
            } else {
                boolean one = cells.rows() == 1 && cells.columns() == 1;
                input.press(one ? "enter" : box.tree().app().contains("soffice") ? "alt+enter" : "ctrl+enter");
            }
            box.awaitProgram();
            return readBack(text, before, input);
        });
    }

    private ElementActionResult readBack(String text, Optional<String> before, ElementInput input) {
        Predicate<String> fits = shown -> shown.equals(text) || ElementValues.sameQuantity(shown, text);
        boolean formula = text.startsWith("=");
        var _ = box.soon(() -> formula
                || !input.programHasKeyboard()
                || lastCell()
                        .map(shown -> fits.test(shown) || !before.equals(Optional.of(shown)))
                        .orElse(true));
        if (!input.programHasKeyboard()) {
            throw new Failure(
                    Code.NOT_ACTIONABLE,
                    "the program answered the entry with a dialog",
                    "read it with computer_observe");
        }
        String shown = lastCell().orElse(null);
        String last = CellRange.cell(cells.endRow() - 1, cells.endColumn() - 1).toString();
        if (shown == null) {
            return new ElementActionResult(box.shown(), Way.KEYS, false, "the cells cannot be read back");
        } else if (shown.equals(TableCells.NO_RESULT)) {
            return new ElementActionResult(box.shown(), Way.KEYS, false, last + " shows an error, or else nothing");
        } else if (fits.test(shown)) {
            return new ElementActionResult(box.shown(), Way.KEYS, true, last + " holds the value");
        }
        boolean changed = !before.equals(Optional.of(shown));
        if (!changed && !formula && text.chars().noneMatch(Character::isDigit)) {
            throw new Failure(Code.NOT_ACTIONABLE, last + " shows what it did before", "look at the window");
        }
        String remark = formula
                ? last + " shows " + Texts.quote(shown, 100) + (changed ? "" : ", as before")
                : last + " shows other text, so the program reformatted or corrected it";
        return new ElementActionResult(box.shown(), Way.KEYS, formula && changed, remark);
    }

    private Optional<String> lastCell() {
        CellRange last = CellRange.cell(cells.endRow() - 1, cells.endColumn() - 1);
        return Optional.ofNullable(sheet)
                .flatMap(table -> Failure.tolerating(
                                Set.of(Code.NOT_SUPPORTED),
                                () -> box.desktop().elements().cells(table.id(), last, box.deadline))
                        .orElse(Optional.empty()))
                .map(read ->
                        read.values().stream().flatMap(List::stream).findFirst().orElse(""));
    }

    /** A name box puts corners in order, spells whole columns out, or shows only the first cell. */
    private boolean shows(String address) {
        if (!ADDRESS.matcher(address).matches()) {
            return false;
        }
        CellRange shown = CellRange.parse(address);
        return shown.row() <= cells.row()
                && shown.column() <= cells.column()
                && shown.endRow() > cells.row()
                && shown.endColumn() > cells.column();
    }
}
