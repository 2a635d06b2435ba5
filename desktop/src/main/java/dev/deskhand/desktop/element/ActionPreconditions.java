package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;

/** Refuses a deed that makes no sense for an element, since a click in its place could do anything. */
final class ActionPreconditions {
    private ActionPreconditions() {}

    static void require(LiveElement handle, ElementAction deed) {
        Element element = handle.element();
        ElementRole role = element.role();
        if (!element.is(ElementState.ENABLED)) {
            throw new Failure(Code.NOT_ACTIONABLE, handle.label() + " is disabled", "do first whatever enables it");
        }
        if (deed == ElementAction.SET_VALUE
                && role.isTextInput()
                && !role.isRange()
                && !element.is(ElementState.EDITABLE)) {
            throw new Failure(Code.NOT_ACTIONABLE, handle.label() + " is read-only", "choose a field that is editable");
        }
        boolean fits = switch (deed) {
            case INVOKE, CLICK, FOCUS -> true;
            case SET_VALUE ->
                role.isTextInput()
                        || (role.isRange() && role != ElementRole.PROGRESS_BAR)
                        || role == ElementRole.COMBO_BOX
                        || element.is(ElementState.EDITABLE)
                        || element.is(ElementState.CHECKABLE);
            case TOGGLE ->
                element.is(ElementState.CHECKABLE)
                        || element.is(ElementState.EXPANDABLE)
                        || offers(handle, Verb.TOGGLE);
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
                    Code.NOT_SUPPORTED, deed + " does not apply to " + handle.label(), "use action " + usual(element));
        }
    }

    private static boolean offers(LiveElement handle, Verb verb) {
        return handle.inspector
                .desktop()
                .elements()
                .verbs(handle.element().id(), handle.deadline)
                .contains(verb);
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
