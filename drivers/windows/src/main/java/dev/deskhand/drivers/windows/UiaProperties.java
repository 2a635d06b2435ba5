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

    private static final int FIRST_TYPE = 50000;
    private static final int LEAF = 3;
    private static final Set<String> WEB = Set.of("Chrome", "Gecko");

    /** By control type, from the first. */
    private static final List<ElementRole> ROLES = List.of(
            ElementRole.BUTTON,
            ElementRole.GROUP,
            ElementRole.CHECK_BOX,
            ElementRole.COMBO_BOX,
            ElementRole.TEXT_FIELD,
            ElementRole.LINK,
            ElementRole.IMAGE,
            ElementRole.LIST_ITEM,
            ElementRole.LIST,
            ElementRole.MENU,
            ElementRole.MENU_BAR,
            ElementRole.MENU_ITEM,
            ElementRole.PROGRESS_BAR,
            ElementRole.RADIO_BUTTON,
            ElementRole.SCROLL_BAR,
            ElementRole.SLIDER,
            ElementRole.SPIN_BUTTON,
            ElementRole.STATUS,
            ElementRole.TAB_GROUP,
            ElementRole.TAB,
            ElementRole.STATIC_TEXT,
            ElementRole.TOOLBAR,
            ElementRole.TOOLTIP,
            ElementRole.LIST,
            ElementRole.TREE_ITEM,
            ElementRole.UNKNOWN,
            ElementRole.GROUP,
            ElementRole.SCROLL_THUMB,
            ElementRole.TABLE,
            ElementRole.TABLE_ROW,
            ElementRole.TEXT_AREA,
            ElementRole.BUTTON,
            ElementRole.WINDOW,
            ElementRole.GROUP,
            ElementRole.GROUP,
            ElementRole.TABLE_CELL,
            ElementRole.TABLE,
            ElementRole.GROUP,
            ElementRole.SEPARATOR,
            ElementRole.GROUP,
            ElementRole.TOOLBAR);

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
        int type = number(Property.CONTROL_TYPE) - FIRST_TYPE;
        ElementRole role = type >= 0 && type < ROLES.size() ? ROLES.get(type) : ElementRole.UNKNOWN;
        return switch (role) {
            case TEXT_AREA -> WEB.contains(text(Property.FRAMEWORK)) && !isEditable() ? ElementRole.WEB_AREA : role;
            case WINDOW -> is(Property.MODAL) ? ElementRole.DIALOG : role;
            default -> role;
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
