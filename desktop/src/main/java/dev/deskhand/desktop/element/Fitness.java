package dev.deskhand.desktop.element;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.Role;
import dev.deskhand.ui.tree.State;

/** Refuses a deed that makes no sense for an element, since a click in its place could do anything. */
final class Fitness {
    private Fitness() {}

    static void require(Handle handle, Deed deed) {
        Element element = handle.element();
        Role role = element.role();
        if (!element.is(State.ENABLED)) {
            throw new Failure(Code.NOT_ACTIONABLE, handle.label() + " is disabled", "do first whatever enables it");
        }
        if (deed == Deed.SET_VALUE && role.isTextInput() && !role.isRange() && !element.is(State.EDITABLE)) {
            throw new Failure(Code.NOT_ACTIONABLE, handle.label() + " is read-only", "choose a field that is editable");
        }
        boolean fits = switch (deed) {
            case INVOKE, CLICK, FOCUS -> true;
            case SET_VALUE ->
                role.isTextInput()
                        || (role.isRange() && role != Role.PROGRESS_BAR)
                        || role == Role.COMBO_BOX
                        || element.is(State.EDITABLE)
                        || element.is(State.CHECKABLE);
            case TOGGLE -> element.is(State.CHECKABLE) || element.is(State.EXPANDABLE) || offers(handle, Verb.TOGGLE);
            case SELECT ->
                role == Role.TAB
                        || role == Role.RADIO_BUTTON
                        || role.isItem()
                        || element.is(State.SELECTABLE)
                        || element.is(State.CHECKABLE);
            case EXPAND -> element.is(State.EXPANDABLE) || role == Role.COMBO_BOX || role == Role.MENU;
        };
        if (!fits) {
            throw new Failure(
                    Code.NOT_SUPPORTED, deed + " does not apply to " + handle.label(), "use action " + usual(element));
        }
    }

    private static boolean offers(Handle handle, Verb verb) {
        return handle.inspector
                .desktop()
                .elements()
                .verbs(handle.element().id(), handle.deadline)
                .contains(verb);
    }

    private static String usual(Element element) {
        if (element.is(State.CHECKABLE)) {
            return "toggle";
        }
        Role role = element.role();
        return role.isTextInput() || role == Role.SLIDER || role == Role.COMBO_BOX ? "set_value" : "invoke or click";
    }
}
