package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import dev.deskhand.ui.tree.TableRows;

/** Refuses an action that makes no sense for an element, since a click in its place could do anything. */
final class ActionPreconditions {
    private ActionPreconditions() {}

    static void require(LiveElement live, ElementAction action) {
        Element element = live.element();
        ElementRole role = element.role();
        if (!element.is(ElementState.ENABLED)) {
            throw new Failure(Code.NOT_ACTIONABLE, live.label() + " is disabled", "do first whatever enables it");
        }
        if (action == ElementAction.SET_VALUE
                && role.isTextInput()
                && !role.isRange()
                && !DateTimeField.isOne(element)
                && !element.is(ElementState.EDITABLE)) {
            throw new Failure(Code.NOT_ACTIONABLE, live.label() + " is read-only", "choose a field that is editable");
        }
        boolean fits = switch (action) {
            case INVOKE, CLICK, FOCUS, MENU, SELECT_TEXT -> true;
            case SET_VALUE ->
                role.isTextInput()
                        || (role.isRange() && role != ElementRole.PROGRESS_BAR)
                        || role == ElementRole.COMBO_BOX
                        || role == ElementRole.LIST
                        || DateTimeField.isOne(element)
                        || TableRows.placeOf(element).isPresent()
                        || element.is(ElementState.EDITABLE)
                        || element.is(ElementState.CHECKABLE);
            case TOGGLE ->
                element.is(ElementState.CHECKABLE) || element.is(ElementState.EXPANDABLE) || live.offers(Verb.TOGGLE);
            case SELECT ->
                role == ElementRole.TAB
                        || role == ElementRole.RADIO_BUTTON
                        || role.isItem()
                        || element.is(ElementState.SELECTABLE)
                        || element.is(ElementState.CHECKABLE);
            case EXPAND ->
                element.is(ElementState.EXPANDABLE) || role == ElementRole.COMBO_BOX || role == ElementRole.MENU;
        };
        if (!fits) {
            throw new Failure(
                    Code.NOT_SUPPORTED, action + " does not apply to " + live.label(), "use action " + usual(element));
        }
    }

    private static String usual(Element element) {
        if (element.is(ElementState.CHECKABLE)) {
            return "toggle";
        }
        ElementRole role = element.role();
        return role.isTextInput() || role == ElementRole.SLIDER || role == ElementRole.COMBO_BOX
                ? "set_value"
                : "invoke or click";
    }
}
