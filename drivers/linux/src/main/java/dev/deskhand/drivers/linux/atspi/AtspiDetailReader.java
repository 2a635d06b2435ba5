package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementLine;
import dev.deskhand.ui.tree.ElementRole;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayDeque;

/** Asks the elements that a read has kept for what the tree itself does not tell: values, labels and row texts. */
record AtspiDetailReader(AtspiRequests requests, TreeQuery query) {
    private static final int LABELLED_BY = 2;
    private static final int CELL_ACTIONS = 3;
    private static final int ROW_SEARCH = 12;

    /** Queues the questions for the node and all below it. */
    void ask(AtspiNode node, boolean inRow) {
        ElementRole role = node.role();
        AtspiOfficeComboBox.recognise(requests, node, inner -> askLabel(node, inner));
        boolean row = !inRow && role.isItem() && requests.toolkit.recyclesRows();
        if (row) {
            askRowText(node);
        }
        if (role == ElementRole.TABLE_CELL && AtspiRoles.isCheckable(node) && !node.has(AtspiState.CHECKED)) {
            askIfSpacer(requests, node);
        }
        boolean paragraph = AtspiRoles.isParagraph(node.kind) && node.has(AtspiState.EDITABLE) && node.offers("Text");
        if (paragraph) {
            askOwnText(node);
        } else if (query.valued().contains(role)) {
            askValue(node, role);
        }
        if (role == ElementRole.COMBO_BOX && requests.toolkit == AtspiToolkit.SWING) {
            // Its bridge gives the chosen option in place of the name.
            node.name = "";
        }
        if (node.name.isEmpty() && !paragraph) {
            askName(node, role);
        }
        node.children.forEach(child -> ask(child, inRow || row));
    }

    static void askIfSpacer(AtspiRequests requests, AtspiNode cell) {
        cell.spacer = requests.toolkit == AtspiToolkit.QT;
        if (requests.toolkit == AtspiToolkit.GTK3) {
            // GTK gives every cell three actions, and a check box one more.
            requests.ask(cell.address.get("Action", "NActions"), count -> cell.spacer = count.number() == CELL_ACTIONS);
        }
    }

    /** Chromium gives the parts of a date a number and no text. */
    private boolean isDatePart(AtspiNode node) {
        return requests.toolkit == AtspiToolkit.CHROMIUM
                && node.role() == ElementRole.SPIN_BUTTON
                && !node.has(AtspiState.EDITABLE);
    }

    private void askValue(AtspiNode node, ElementRole role) {
        if (AtspiCellLocator.isSheetCell(node.address)) {
            new AtspiSheetCell(requests, node.address)
                    .askText(text -> node.value = Texts.cut(text, query.valueChars()));
        } else if (role.isTextInput() && node.offers("Text") && !isDatePart(node)) {
            askText(node);
        } else if (role.isRange() && node.offers("Value")) {
            requests.ask(
                    node.address.get("Value", "CurrentValue"),
                    number -> number.fraction().ifPresent(value -> node.value = plain(value)));
        } else if (role == ElementRole.COMBO_BOX && node.offers("Selection")) {
            askChoice(node, node.address);
        } else if (role == ElementRole.COMBO_BOX && node.has(AtspiState.EDITABLE) && node.offers("Text")) {
            askText(node);
        } else if (role == ElementRole.COMBO_BOX && node.childCount > 0 && requests.toolkit.isWeb()) {
            requests.ask(
                    node.address.call("Accessible", "GetChildAtIndex", "i", 0),
                    menu -> AtspiAddress.of(menu).ifPresent(address -> askChoice(node, address)));
        }
    }

    private void askText(AtspiNode node) {
        // Gecko and LibreOffice give nothing for a range that ends beyond the text.
        if (requests.toolkit != AtspiToolkit.GTK4 && requests.toolkit != AtspiToolkit.CHROMIUM) {
            requests.ask(
                    node.address.get("Text", "CharacterCount"),
                    count -> askText(node, Math.clamp(count.number(), 0, query.valueChars())));
        } else {
            askText(node, query.valueChars());
        }
    }

    private void askText(AtspiNode node, int length) {
        requests.ask(node.address.call("Text", "GetText", "ii", 0, length), answer -> {
            String text = Texts.cut(answer.text(), query.valueChars());
            if (requests.toolkit != AtspiToolkit.GTK4 || text.isEmpty() || node.role() != ElementRole.TEXT_FIELD) {
                node.value = answer.isPresent() ? text : null;
                return;
            }
            // GTK 4 hands out the real text of a masked entry; only the character as drawn gives the mask away.
            requests.ask(node.address.call("Text", "GetStringAtOffset", "iu", 0, 0), drawn -> {
                node.masked = !text.startsWith(drawn.text());
                node.value = text;
            });
        });
    }

    private void askChoice(AtspiNode combo, AtspiAddress options) {
        requests.ask(
                options.call("Selection", "GetSelectedChild", "i", 0),
                child -> AtspiAddress.of(child).ifPresent(chosen -> {
                    combo.chosen = chosen;
                    requests.ask(chosen.get("Name"), name -> combo.value = requests.name(name));
                }));
    }

    private void askLabel(AtspiNode node, AtspiAddress labelled) {
        requests.ask(
                labelled.call("GetRelationSet"),
                relations -> relations.items().stream()
                        .filter(relation -> relation.at(0).number() == LABELLED_BY)
                        .flatMap(relation -> AtspiAddress.of(relation.at(1).at(0)).stream())
                        .findFirst()
                        .ifPresent(label -> requests.ask(label.get("Name"), name -> node.name = requests.name(name))));
    }

    private void askName(AtspiNode node, ElementRole role) {
        if (role.isTextInput()
                || role == ElementRole.COMBO_BOX
                || role == ElementRole.SLIDER
                || role == ElementRole.SWITCH) {
            askLabel(node, node.address);
        } else if (requests.toolkit != AtspiToolkit.CHROMIUM && node.offers("Text") && !role.isRange()) {
            // Chromium has a child for each run of text; others keep a paragraph's words only here.
            askOwnText(node);
        }
    }

    /** The text is the name too. Only the value keeps the marks that stand for its children. */
    private void askOwnText(AtspiNode node) {
        requests.ask(node.address.get("Text", "CharacterCount"), count -> {
            int length = Math.clamp(count.number(), 0, Math.max(query.valueChars(), ElementLine.NAME_CHARS + 1));
            requests.ask(node.address.call("Text", "GetText", "ii", 0, length), answer -> {
                String words = Element.wordsOf(answer.text());
                node.name = node.name.isEmpty() ? words : node.name;
                if (node.role() == ElementRole.TEXT_AREA
                        || (!words.isEmpty() && !node.role().isPressed())) {
                    node.value = answer.text();
                }
            });
        });
    }

    /** Searches for itself, so that the answer does not depend on how much of the row the read has kept. */
    private void askRowText(AtspiNode row) {
        row.rowText = row.name;
        if (row.name.isEmpty()) {
            searchChildren(row, row.address, new ArrayDeque<>(), ROW_SEARCH);
        }
    }

    private void searchChildren(AtspiNode row, AtspiAddress parent, ArrayDeque<AtspiAddress> rest, int tries) {
        requests.ask(parent.call("GetChildren"), children -> {
            children.items().reversed().forEach(child -> AtspiAddress.of(child).ifPresent(rest::push));
            AtspiAddress next = rest.poll();
            if (next != null && tries > 0) {
                requests.ask(next.get("Name"), name -> {
                    row.rowText = requests.name(name);
                    if (row.rowText.isEmpty()) {
                        searchChildren(row, next, rest, tries - 1);
                    }
                });
            }
        });
    }

    private static String plain(double number) {
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number)
                        .round(new MathContext(7))
                        .stripTrailingZeros()
                        .toPlainString()
                : String.valueOf(number);
    }
}
