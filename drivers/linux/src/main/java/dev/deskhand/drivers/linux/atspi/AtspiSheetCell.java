package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.ui.tree.TableCells;
import java.util.function.Consumer;

/** Asks one cell of a spreadsheet what it holds. */
record AtspiSheetCell(AtspiRequests requests, AtspiAddress cell) {
    /** Calc gives no text for an error, so a blank cell with a formula is marked unless it is plainly meant to be blank. */
    void askText(Consumer<String> take) {
        requests.ask(cell.call("Text", "GetText", "ii", 0, -1), text -> {
            if (text.isPresent()) {
                take.accept(text.text());
            }
            if (text.text().isEmpty()) {
                askFormula(formula -> askIfError(formula, () -> take.accept(TableCells.NO_RESULT)));
            }
        });
    }

    /** Hands over nothing if it has none. The attribute has a backslash before each character that could end it. */
    void askFormula(Consumer<String> take) {
        requests.ask(cell.call("GetAttributes"), attributes -> {
            String formula = attributes.get("Formula").text().replaceAll("\\\\(.)", "$1");
            if (!formula.isEmpty()) {
                take.accept("=" + formula);
            }
        });
    }

    /** By default an error stands to the right, as a number does, and an empty text to the left. */
    private void askIfError(String formula, Runnable mayBe) {
        if (!formula.contains("\"\"")) {
            mayBe.run();
            return;
        }
        requests.ask(cell.call("Text", "GetDefaultAttributes"), style -> {
            if (!style.get("justification").text().equals("left")) {
                mayBe.run();
            }
        });
    }
}
