package dev.deskhand.drivers.atspi;

import dev.deskhand.ui.tree.Role;
import dev.deskhand.ui.tree.State;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** Turns AT-SPI's roles and states into ours. The numbers are those of {@code AtspiRole}. */
final class Meaning {
    private static final int PASSWORD_TEXT = 40;
    private static final Map<Bit, State> SAME = Map.ofEntries(
            Map.entry(Bit.ACTIVE, State.ACTIVE),
            Map.entry(Bit.BUSY, State.BUSY),
            Map.entry(Bit.ENABLED, State.ENABLED),
            // GTK 4 sets only this one.
            Map.entry(Bit.SENSITIVE, State.ENABLED),
            Map.entry(Bit.EXPANDABLE, State.EXPANDABLE),
            Map.entry(Bit.EXPANDED, State.EXPANDED),
            Map.entry(Bit.FOCUSABLE, State.FOCUSABLE),
            Map.entry(Bit.FOCUSED, State.FOCUSED),
            Map.entry(Bit.ICONIFIED, State.MINIMIZED),
            Map.entry(Bit.MODAL, State.MODAL),
            Map.entry(Bit.REQUIRED, State.REQUIRED),
            Map.entry(Bit.SELECTABLE, State.SELECTABLE),
            Map.entry(Bit.SELECTED, State.SELECTED));

    private Meaning() {}

    static Role role(Node node) {
        return switch (node.kind) {
            case 75 -> Role.APPLICATION;
            case 23, 28, 69 -> Role.WINDOW;
            case 16, 19 -> Role.DIALOG;
            case 2, 101, 102 -> Role.ALERT;
            case 43, 129 -> Role.BUTTON;
            case 62, 130 -> node.has(Bit.EXPANDABLE) ? Role.BUTTON : Role.SWITCH;
            case 7 -> Role.CHECK_BOX;
            case 44 -> Role.RADIO_BUTTON;
            case 12, PASSWORD_TEXT, 61, 77, 79 -> node.has(Bit.MULTI_LINE) ? Role.TEXT_AREA : Role.TEXT_FIELD;
            case 60 -> Role.TEXT_AREA;
            case 1, 29, 81, 116 -> Role.STATIC_TEXT;
            case 11 -> Role.COMBO_BOX;
            case 31, 65, 98, 121 -> Role.LIST;
            case 32 -> Role.LIST_ITEM;
            case 33, 41 -> Role.MENU;
            case 8, 35, 45, 59 -> Role.MENU_ITEM;
            case 34 -> Role.MENU_BAR;
            case 37 -> Role.TAB;
            case 38 -> Role.TAB_GROUP;
            case 55, 66 -> Role.TABLE;
            case 90 -> Role.TABLE_ROW;
            case 10, 47, 56, 57, 58 -> Role.TABLE_CELL;
            case 63 -> Role.TOOLBAR;
            case 48 -> Role.SCROLL_BAR;
            case 15, 51, 114 -> Role.SLIDER;
            case 3, 4, 13, 26, 27, 100 -> Role.IMAGE;
            case 88 -> Role.LINK;
            case 42, 103 -> Role.PROGRESS_BAR;
            case 91 -> Role.TREE_ITEM;
            case 82, 95 -> Role.WEB_AREA;
            case 83 -> Role.HEADING;
            case 50 -> Role.SEPARATOR;
            case 53 -> Role.SPLIT_GROUP;
            case 52 -> Role.SPIN_BUTTON;
            case 64 -> Role.TOOLTIP;
            case 54 -> Role.STATUS;
            case 110 -> Role.NAVIGATION;
            case 0, 67, 70 -> Role.UNKNOWN;
            default -> Role.GROUP;
        };
    }

    static Set<State> states(Node node) {
        var states = EnumSet.noneOf(State.class);
        SAME.forEach((bit, state) -> {
            if (node.has(bit)) {
                states.add(state);
            }
        });
        if (node.shown) {
            states.add(State.VISIBLE);
        }
        if (node.has(Bit.EDITABLE) && !node.has(Bit.READ_ONLY)) {
            states.add(State.EDITABLE);
        }
        if (node.kind == PASSWORD_TEXT || node.masked) {
            states.add(State.PASSWORD);
        }
        if (role(node) == Role.TAB && node.has(Bit.CHECKED)) {
            states.add(State.SELECTED);
        } else if (isCheckable(node)) {
            states.add(State.CHECKABLE);
            if (node.has(Bit.INDETERMINATE)) {
                states.add(State.MIXED);
            } else if (node.has(Bit.CHECKED) || node.has(Bit.PRESSED)) {
                states.add(State.CHECKED);
            }
        }
        return states;
    }

    static boolean isCheckable(Node node) {
        return switch (role(node)) {
            case CHECK_BOX, RADIO_BUTTON, SWITCH -> true;
            case TAB -> false;
            // GTK 4's toggle buttons are plain buttons that stay pressed.
            case BUTTON -> !node.has(Bit.EXPANDABLE) && (node.has(Bit.CHECKABLE) || node.has(Bit.PRESSED));
            // A cell with a check box is known by having an action and neither text nor a picture.
            case TABLE_CELL ->
                node.has(Bit.CHECKED)
                        || (node.kind == 56
                                && node.childCount == 0
                                && node.offers("Action")
                                && !node.offers("Text")
                                && !node.offers("Image")
                                && node.name.isEmpty());
            default -> node.kind == 8 || node.kind == 45 || node.has(Bit.CHECKABLE) || node.has(Bit.CHECKED);
        };
    }

    /** Whether it shows only the part of its content that lies within it: scroll panes, viewports and documents. */
    static boolean clips(Node node) {
        return node.kind == 49 || node.kind == 68 || role(node) == Role.WEB_AREA;
    }
}
