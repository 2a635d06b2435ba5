package dev.deskhand.desktop.element;

import java.util.Locale;

/** What can be done to an element. */
public enum ElementAction {
    INVOKE,
    SET_VALUE,
    TOGGLE,
    SELECT,
    EXPAND,
    FOCUS,
    /** With the real pointer. */
    CLICK,
    /** Chooses an item by its path through the menus. */
    MENU,
    SELECT_TEXT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
