package dev.deskhand.ui.tree;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What kind of thing an element is. Selectors use these names, so none is ever renamed. */
public enum ElementRole {
    UNKNOWN,
    WINDOW,
    APPLICATION,
    BUTTON,
    CHECK_BOX,
    RADIO_BUTTON,
    TEXT_FIELD,
    TEXT_AREA,
    STATIC_TEXT,
    COMBO_BOX,
    LIST,
    LIST_ITEM,
    MENU,
    MENU_ITEM,
    MENU_BAR,
    TAB,
    TAB_GROUP,
    TABLE,
    TABLE_ROW,
    TABLE_CELL,
    TOOLBAR,
    SCROLL_BAR,
    SCROLL_THUMB,
    SLIDER,
    IMAGE,
    LINK,
    GROUP,
    DIALOG,
    ALERT,
    PROGRESS_BAR,
    TREE_ITEM,
    WEB_AREA,
    HEADING,
    SEPARATOR,
    SPLIT_GROUP,
    SWITCH,
    SPIN_BUTTON,
    TOOLTIP,
    STATUS,
    NAVIGATION;

    private final String spelling = name().toLowerCase(Locale.ROOT);

    public static Optional<ElementRole> named(String spelling) {
        return Arrays.stream(values())
                .filter(role -> role.spelling.equals(spelling))
                .findFirst();
    }

    /** Whether it holds text that a user types. */
    public boolean isTextInput() {
        return this == TEXT_FIELD || this == TEXT_AREA || this == SPIN_BUTTON;
    }

    /** Whether it holds a number within a range. */
    public boolean isRange() {
        return this == SLIDER || this == SPIN_BUTTON || this == SCROLL_BAR || this == PROGRESS_BAR;
    }

    public boolean isWindow() {
        return this == WINDOW || this == DIALOG || this == ALERT;
    }

    /** Whether it is one entry of a list, table or tree. */
    public boolean isItem() {
        return this == LIST_ITEM || this == TABLE_ROW || this == TABLE_CELL || this == TREE_ITEM;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
