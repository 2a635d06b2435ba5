package dev.deskhand.drivers.atspi;

import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.Query;
import dev.deskhand.ui.tree.Line;
import dev.deskhand.ui.tree.Role;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayDeque;

/** Asks the elements that a read has kept for what the tree itself does not tell: values, labels and row texts. */
final class Details {
    private static final int LABELLED_BY = 2;
    private static final int ROW_SEARCH = 12;

    private final Talk talk;
    private final Query query;

    Details(Talk talk, Query query) {
        this.talk = talk;
        this.query = query;
    }

    /** Queues the questions for the node and all below it. */
    void ask(Node node, boolean inRow) {
        Role role = node.role();
        boolean row = !inRow && role.isItem() && talk.toolkit.recyclesRows();
        if (row) {
            askRowText(node);
        }
        if (query.valued().contains(role)) {
            askValue(node, role);
        }
        if (node.name.isEmpty()) {
            askName(node, role);
        }
        node.children.forEach(child -> ask(child, inRow || row));
    }

    private void askValue(Node node, Role role) {
        if (role.isTextInput() && node.offers("Text")) {
            askText(node);
        } else if (role.isRange() && node.offers("Value")) {
            talk.ask(
                    node.address.get("Value", "CurrentValue"),
                    number -> number.fraction().ifPresent(value -> node.value = plain(value)));
        } else if (role == Role.COMBO_BOX && node.offers("Selection")) {
            askChoice(node, node.address);
        } else if (role == Role.COMBO_BOX && node.has(Bit.EDITABLE) && node.offers("Text")) {
            askText(node);
        } else if (role == Role.COMBO_BOX && node.childCount > 0 && talk.toolkit.isWeb()) {
            talk.ask(
                    node.address.call("Accessible", "GetChildAtIndex").with("i", 0),
                    menu -> Address.of(menu).ifPresent(address -> askChoice(node, address)));
        }
    }

    private void askText(Node node) {
        // Gecko gives nothing for a range that ends beyond the text.
        if (talk.toolkit == Toolkit.GECKO || talk.toolkit == Toolkit.OTHER) {
            talk.ask(
                    node.address.get("Text", "CharacterCount"),
                    count -> askText(node, Math.clamp(count.number(), 0, query.valueChars())));
        } else {
            askText(node, query.valueChars());
        }
    }

    private void askText(Node node, int length) {
        talk.ask(node.address.call("Text", "GetText").with("ii", 0, length), answer -> {
            String text = Texts.cut(answer.text(), query.valueChars());
            if (talk.toolkit != Toolkit.GTK4 || text.isEmpty() || node.role() != Role.TEXT_FIELD) {
                node.value = answer.isPresent() ? text : null;
                return;
            }
            // GTK 4 hands out the real text of a masked entry; only the character as drawn gives the mask away.
            talk.ask(node.address.call("Text", "GetStringAtOffset").with("iu", 0, 0), drawn -> {
                node.masked = !text.startsWith(drawn.text());
                node.value = text;
            });
        });
    }

    private void askChoice(Node combo, Address options) {
        talk.ask(
                options.call("Selection", "GetSelectedChild").with("i", 0),
                child -> Address.of(child).ifPresent(chosen -> {
                    combo.chosen = chosen;
                    talk.ask(chosen.get("Accessible", "Name"), name -> combo.value = talk.name(name));
                }));
    }

    private void askName(Node node, Role role) {
        if (role.isTextInput() || role == Role.COMBO_BOX || role == Role.SLIDER || role == Role.SWITCH) {
            talk.ask(
                    node.address.call("Accessible", "GetRelationSet"),
                    relations -> relations.items().stream()
                            .filter(relation -> relation.at(0).number() == LABELLED_BY)
                            .flatMap(relation -> Address.of(relation.at(1).at(0)).stream())
                            .findFirst()
                            .ifPresent(label ->
                                    talk.ask(label.get("Accessible", "Name"), name -> node.name = talk.name(name))));
        } else if (talk.toolkit != Toolkit.CHROMIUM && node.offers("Text") && !role.isRange()) {
            // Chromium has a child for each run of text; others keep a paragraph's words only here.
            talk.ask(
                    node.address.get("Text", "CharacterCount"),
                    count -> talk.ask(
                            node.address
                                    .call("Text", "GetText")
                                    .with("ii", 0, Math.clamp(count.number(), 0, Line.NAME_CHARS + 1)),
                            text -> node.name = talk.name(text)));
        }
    }

    /** Searches for itself, so that the answer does not depend on how much of the row the read has kept. */
    private void askRowText(Node row) {
        row.rowText = row.name;
        if (row.name.isEmpty()) {
            searchChildren(row, row.address, new ArrayDeque<>(), ROW_SEARCH);
        }
    }

    private void searchChildren(Node row, Address parent, ArrayDeque<Address> rest, int tries) {
        talk.ask(parent.call("Accessible", "GetChildren"), children -> {
            children.items().reversed().forEach(child -> Address.of(child).ifPresent(rest::push));
            Address next = rest.poll();
            if (next != null && tries > 0) {
                talk.ask(next.get("Accessible", "Name"), name -> {
                    row.rowText = talk.name(name);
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
