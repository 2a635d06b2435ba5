package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.element.ElementActionResult.Way;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import dev.deskhand.ui.tree.TableRows;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gives an element a value in the way that its kind needs, and reads it back. */
record ElementValueSetter(LiveElement live, ElementActor.Fallback fallback) {
    ElementActionResult set(String text) {
        Element element = live.element();
        if (TableRows.placeOf(element).isPresent()) {
            // A cell of a text document's table holds paragraphs, and one of a spreadsheet nothing.
            if (element.children().size() == 1) {
                return new ElementValueSetter(live.other(element.children().getFirst()), fallback)
                        .setText(text)
                        .of(element);
            }
            requireKeys();
            return SheetNavigation.to(live).enter(text).of(element);
        } else if (DateTimeField.isOne(element)) {
            requireKeys();
            return new DateTimeField(live).set(text);
        } else if (element.role() == ElementRole.LIST
                || (element.role() == ElementRole.COMBO_BOX && !element.is(ElementState.EDITABLE))) {
            return element.stream()
                    .filter(part -> element.role() == ElementRole.COMBO_BOX && isField(part))
                    .findFirst()
                    .map(field -> new ElementValueSetter(live.other(field), fallback)
                            .setText(text)
                            .of(live.shown()))
                    .orElseGet(() -> new OptionPicker(live, text, fallback).pick());
        }
        return setText(text);
    }

    private static boolean isField(Element part) {
        return part.role() == ElementRole.TEXT_FIELD && part.is(ElementState.EDITABLE) && part.is(ElementState.VISIBLE);
    }

    private ElementActionResult setText(String text) {
        Element element = live.element();
        Optional<String> before = ElementValues.textOf(live.tree());
        boolean typable = element.role().isTextInput() || element.is(ElementState.EDITABLE);
        boolean withUnit = element.role() == ElementRole.SPIN_BUTTON && ElementValues.hasUnit(text);
        Way way = Way.ACCESSIBILITY;
        if (withUnit || !live.ask(Verb.SET_VALUE, text) || (typable && wasIgnored(before, text))) {
            if (!typable) {
                throw new Failure(
                        Code.NOT_SUPPORTED,
                        live.label() + " takes no value directly",
                        "focus it and use computer_key, or use computer_drag");
            }
            type(text);
            way = Way.KEYS;
        }
        // The caller may well press Enter next, which would go elsewhere.
        boolean lacksFocus = way == Way.ACCESSIBILITY
                && element.role() == ElementRole.TEXT_FIELD
                && !element.is(ElementState.FOCUSED);
        var readBack = new ActionReadBack(live, ElementAction.SET_VALUE);
        ElementActionResult outcome = readBack.verify(
                way,
                _ -> holds(text)
                        || ElementValues.textOf(live.tree())
                                .map(now -> withUnit && isConverted(before, now, text))
                                .orElse(true),
                () -> "it holds the value" + (lacksFocus ? ", but not the focus" : ""),
                () -> ElementValues.difference(
                        live.element(), ElementValues.textOf(live.tree()).orElse(""), text));
        if (outcome.verified() && !holds(text)) {
            return readBack.unverified(
                    way, withUnit ? "the program has converted it to another unit" : "its text cannot be read back");
        } else if (outcome.verified() && live.element().is(ElementState.PASSWORD)) {
            return readBack.unverified(way, "its text is masked, and of the right length");
        }
        return outcome;
    }

    private static boolean isConverted(Optional<String> before, String now, String text) {
        return ElementValues.isInOtherUnit(now, text) && !before.equals(Optional.of(now));
    }

    /** Some programs accept the request and do nothing. */
    private boolean wasIgnored(Optional<String> before, String text) {
        return fallback == ElementActor.Fallback.ALLOWED
                && before.isPresent()
                && !Failure.tolerating(
                                Set.of(Code.STALE_REF),
                                () -> live.comesTo(_ -> holds(text)
                                        || !ElementValues.textOf(live.tree()).equals(before)))
                        .orElse(true);
    }

    private boolean holds(String text) {
        return ElementValues.textOf(live.tree())
                .filter(value -> ElementValues.holds(live.element(), value, text))
                .isPresent();
    }

    /** A spin field takes its text when it is left, and a toolbar's combo box at Enter, which elsewhere would submit. */
    private void type(String text) {
        requireKeys();
        // Swing's spinner takes the focus, and only the field inside it takes keys.
        var input = new ElementInput(live.element().stream()
                .filter(part -> live.element().role() == ElementRole.SPIN_BUTTON && isField(part))
                .findFirst()
                .map(live::other)
                .orElse(live));
        input.retype(text);
        live.awaitProgram();
        if (live.element().role() == ElementRole.SPIN_BUTTON) {
            input.press("tab");
        } else if (live.element().role() == ElementRole.TEXT_FIELD
                && live.refresh().is(ElementState.FOCUSED)) {
            dropCompletion(input, text);
            if (isInToolbarsComboBox()) {
                input.press("enter");
            }
        }
        live.awaitProgram();
    }

    /** A field may have added the rest of a longer entry, which it keeps selected. */
    private void dropCompletion(ElementInput input, String text) {
        String now = String.valueOf(live.element().value());
        if (!text.isEmpty() && now.length() > text.length() && now.regionMatches(true, 0, text, 0, text.length())) {
            input.press("delete");
        }
    }

    private boolean isInToolbarsComboBox() {
        List<ElementRole> around =
                live.ancestors(false).stream().map(Element::role).toList();
        return around.contains(ElementRole.COMBO_BOX)
                && around.contains(ElementRole.TOOLBAR)
                && !around.contains(ElementRole.WEB_AREA);
    }

    private void requireKeys() {
        if (fallback == ElementActor.Fallback.FORBIDDEN) {
            throw new Failure(
                    Code.NOT_SUPPORTED, live.label() + " has no set_value action of its own", "use the keyboard on it");
        }
    }
}
