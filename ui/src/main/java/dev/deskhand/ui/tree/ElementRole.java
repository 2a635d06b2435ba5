package dev.deskhand.ui.tree;

import java.util.Arrays;
import java.util.Optional;

/** What kind of thing an element is. Selectors, flows and the executor use the spellings, so none ever changes. */
public enum ElementRole {
    UNKNOWN("unknown"),
    WINDOW("window"),
    APPLICATION("application"),
    BUTTON("button"),
    CHECK_BOX("check_box"),
    RADIO_BUTTON("radio_button"),
    TEXT_FIELD("text_field"),
    TEXT_AREA("text_area"),
    STATIC_TEXT("static_text"),
    COMBO_BOX("combo_box"),
    LIST("list"),
    LIST_ITEM("list_item"),
    MENU("menu"),
    MENU_ITEM("menu_item"),
    MENU_BAR("menu_bar"),
    TAB("tab"),
    TAB_GROUP("tab_group"),
    TABLE("table"),
    TABLE_ROW("table_row"),
    TABLE_CELL("table_cell"),
    TOOLBAR("toolbar"),
    SCROLL_BAR("scroll_bar"),
    SCROLL_THUMB("scroll_thumb"),
    SLIDER("slider"),
    IMAGE("image"),
    LINK("link"),
    GROUP("group"),
    DIALOG("dialog"),
    ALERT("alert"),
    PROGRESS_BAR("progress_bar"),
    TREE_ITEM("tree_item"),
    WEB_AREA("web_area"),
    HEADING("heading"),
    SEPARATOR("separator"),
    SPLIT_GROUP("split_group"),
    SWITCH("switch"),
    SPIN_BUTTON("spin_button"),
    TOOLTIP("tooltip"),
    STATUS("status"),
    NAVIGATION("navigation");

    private final String spelling;

    ElementRole(String spelling) {
        this.spelling = spelling;
    }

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

    /** Whether a user works it by pressing it, so that the text on it is its name. */
    public boolean isPressed() {
        return switch (this) {
            case BUTTON, CHECK_BOX, RADIO_BUTTON, SWITCH, TAB, MENU_ITEM, LINK -> true;
            default -> false;
        };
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
