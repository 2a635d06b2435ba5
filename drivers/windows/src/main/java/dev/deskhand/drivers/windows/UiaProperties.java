package dev.deskhand.drivers.windows;

import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.drivers.common.accessibility.AccessibleNode;
import dev.deskhand.drivers.common.accessibility.AccessibleValues;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What UI Automation's properties of one element mean. */
record UiaProperties(Map<Property, Object> properties) {
    /** Those that are fetched with each element. Values are not, so that a password is never even asked for. */
    enum Property {
        RUNTIME_ID(30000),
        BOUNDS(30001),
        CONTROL_TYPE(30003),
        NAME(30005),
        FOCUSED(30008),
        FOCUSABLE(30009),
        ENABLED(30010),
        HELP(30013),
        IS_PASSWORD(30019),
        OFFSCREEN(30022),
        FRAMEWORK(30024),
        REQUIRED(30025),
        CAN_EXPAND(30028),
        CAN_INVOKE(30031),
        HAS_RANGE(30033),
        CAN_REVEAL(30035),
        CAN_SELECT(30036),
        HAS_TEXT(30040),
        CAN_TOGGLE(30041),
        HAS_VALUE(30043),
        VALUE_READ_ONLY(30046),
        RANGE_READ_ONLY(30048),
        EXPANSION(30070),
        MODAL(30077),
        SELECTED(30079),
        TOGGLED(30086);

        final int id;

        Property(int id) {
            this.id = id;
        }
    }

    private static final int LEAF = 3;
    private static final Set<String> WEB = Set.of("Chrome", "Gecko");

    boolean is(Property property) {
        return properties.get(property) instanceof Boolean flag && flag;
    }

    boolean isExpanded() {
        return number(Property.EXPANSION) == 1 || number(Property.EXPANSION) == 2;
    }

    AccessibleNode.Facts facts() {
        Rect bounds = properties.get(Property.BOUNDS) instanceof List<?> box && box.size() == 4
                ? new Rect(whole(box.get(0)), whole(box.get(1)), whole(box.get(2)), whole(box.get(3)))
                : null;
        return new AccessibleNode.Facts(role(), text(Property.NAME), text(Property.HELP), states(), bounds);
    }

    Set<Elements.Verb> verbs() {
        return AccessibleValues.those(Elements.Verb.class, verb -> switch (verb) {
            case INVOKE -> is(Property.CAN_INVOKE);
            case SET_VALUE -> isEditable() || (is(Property.HAS_RANGE) && !is(Property.RANGE_READ_ONLY));
            case TOGGLE -> is(Property.CAN_TOGGLE);
            case SELECT -> is(Property.CAN_SELECT);
            case EXPAND -> isExpandable();
            case FOCUS -> is(Property.FOCUSABLE);
            case REVEAL -> is(Property.CAN_REVEAL);
        });
    }

    boolean isEditable() {
        return is(Property.HAS_VALUE) && !is(Property.VALUE_READ_ONLY);
    }

    private ElementRole role() {
        return switch (number(Property.CONTROL_TYPE)) {
            case 50000, 50031 -> ElementRole.BUTTON;
            case 50001, 50026, 50033, 50034, 50037, 50039 -> ElementRole.GROUP;
            case 50002 -> ElementRole.CHECK_BOX;
            case 50003 -> ElementRole.COMBO_BOX;
            case 50004 -> ElementRole.TEXT_FIELD;
            case 50005 -> ElementRole.LINK;
            case 50006 -> ElementRole.IMAGE;
            case 50007 -> ElementRole.LIST_ITEM;
            case 50008, 50023 -> ElementRole.LIST;
            case 50009 -> ElementRole.MENU;
            case 50010 -> ElementRole.MENU_BAR;
            case 50011 -> ElementRole.MENU_ITEM;
            case 50012 -> ElementRole.PROGRESS_BAR;
            case 50013 -> ElementRole.RADIO_BUTTON;
            case 50014 -> ElementRole.SCROLL_BAR;
            case 50015 -> ElementRole.SLIDER;
            case 50016 -> ElementRole.SPIN_BUTTON;
            case 50017 -> ElementRole.STATUS;
            case 50018 -> ElementRole.TAB_GROUP;
            case 50019 -> ElementRole.TAB;
            case 50020 -> ElementRole.STATIC_TEXT;
            case 50021, 50040 -> ElementRole.TOOLBAR;
            case 50022 -> ElementRole.TOOLTIP;
            case 50024 -> ElementRole.TREE_ITEM;
            case 50027 -> ElementRole.SCROLL_THUMB;
            case 50028, 50036 -> ElementRole.TABLE;
            case 50029 -> ElementRole.TABLE_ROW;
            case 50030 ->
                WEB.contains(text(Property.FRAMEWORK)) && !isEditable() ? ElementRole.WEB_AREA : ElementRole.TEXT_AREA;
            case 50032 -> is(Property.MODAL) ? ElementRole.DIALOG : ElementRole.WINDOW;
            case 50035 -> ElementRole.TABLE_CELL;
            case 50038 -> ElementRole.SEPARATOR;
            default -> ElementRole.UNKNOWN;
        };
    }

    /** A property of a pattern that the element lacks reads as its default, which may be anything. */
    private Set<ElementState> states() {
        boolean radio = role() == ElementRole.RADIO_BUTTON;
        boolean selected = is(Property.CAN_SELECT) && is(Property.SELECTED);
        int toggled = is(Property.CAN_TOGGLE) ? number(Property.TOGGLED) : 0;
        return AccessibleValues.those(ElementState.class, state -> switch (state) {
            case ENABLED -> is(Property.ENABLED);
            case VISIBLE -> !is(Property.OFFSCREEN);
            case FOCUSED -> is(Property.FOCUSED);
            case FOCUSABLE -> is(Property.FOCUSABLE);
            case REQUIRED -> is(Property.REQUIRED);
            case PASSWORD -> is(Property.IS_PASSWORD);
            case MODAL -> role() == ElementRole.DIALOG;
            case EDITABLE ->
                isEditable() || (role().isTextInput() && !is(Property.HAS_VALUE) && is(Property.FOCUSABLE));
            case SELECTABLE -> is(Property.CAN_SELECT) && !radio;
            case SELECTED -> selected && !radio;
            case CHECKABLE -> is(Property.CAN_TOGGLE) || radio;
            case CHECKED -> toggled == 1 || (radio && selected);
            case MIXED -> toggled == 2;
            case EXPANDABLE -> isExpandable();
            case EXPANDED -> isExpandable() && isExpanded();
            default -> false;
        });
    }

    private boolean isExpandable() {
        return is(Property.CAN_EXPAND) && number(Property.EXPANSION) != LEAF;
    }

    private int number(Property property) {
        return whole(properties.get(property));
    }

    private String text(Property property) {
        return properties.get(property) instanceof String text ? text : "";
    }

    private static int whole(@Nullable Object value) {
        return value instanceof Number number ? number.intValue() : 0;
    }
}
