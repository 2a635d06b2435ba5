package dev.deskhand.drivers.linux.atspi;

import dev.deskhand.drivers.linux.dbus.DbusValue;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Turns AT-SPI's roles and states into ours. The numbers are those of {@code AtspiRole}. */
final class AtspiRoles {
    static final int TABLE_CELL = 56;

    private static final int LABEL = 29;
    private static final int PASSWORD_TEXT = 40;
    private static final int PARAGRAPH = 73;
    private static final int HEADING = 83;
    private static final int PRESENTATION = 93;
    private static final int TEXT_DOCUMENT = 94;
    private static final DbusValue TEXT_TYPES =
            new DbusValue(List.of(AtspiAddress.TYPES + "Component", AtspiAddress.TYPES + "Text"));
    private static final List<AtspiState> STATES = List.of(AtspiState.values());

    private AtspiRoles() {}

    static ElementRole role(AtspiNode node) {
        return switch (node.kind) {
            case 75 -> ElementRole.APPLICATION;
            case 23, 28, 69 -> ElementRole.WINDOW;
            case 16, 19 -> ElementRole.DIALOG;
            case 2, 101, 102 -> ElementRole.ALERT;
            case 43, 129 -> ElementRole.BUTTON;
            case 62, 130 -> node.has(AtspiState.EXPANDABLE) ? ElementRole.BUTTON : ElementRole.SWITCH;
            case 7 -> ElementRole.CHECK_BOX;
            case 44 -> ElementRole.RADIO_BUTTON;
            case 12, PASSWORD_TEXT, 61, 77, 79 ->
                node.has(AtspiState.MULTI_LINE) ? ElementRole.TEXT_AREA : ElementRole.TEXT_FIELD;
            case PARAGRAPH -> node.has(AtspiState.EDITABLE) ? ElementRole.TEXT_AREA : ElementRole.GROUP;
            case 60 -> ElementRole.TEXT_AREA;
            case 1, 29, 81, 116 -> ElementRole.STATIC_TEXT;
            case 11 -> ElementRole.COMBO_BOX;
            case 31, 65, 98, 121 -> ElementRole.LIST;
            case 32 -> ElementRole.LIST_ITEM;
            case 33, 41 -> ElementRole.MENU;
            case 8, 35, 45, 59 -> ElementRole.MENU_ITEM;
            case 34 -> ElementRole.MENU_BAR;
            case 37 -> ElementRole.TAB;
            case 38 -> ElementRole.TAB_GROUP;
            case 55, 66 -> ElementRole.TABLE;
            case 90 -> ElementRole.TABLE_ROW;
            case 10, 47, TABLE_CELL, 57, 58 -> ElementRole.TABLE_CELL;
            case 63 -> ElementRole.TOOLBAR;
            case 48 -> ElementRole.SCROLL_BAR;
            case 15, 51, 114 -> ElementRole.SLIDER;
            case 3, 4, 13, 26, 27, 100 -> ElementRole.IMAGE;
            case 88 -> ElementRole.LINK;
            case 42, 103 -> ElementRole.PROGRESS_BAR;
            case 91 -> ElementRole.TREE_ITEM;
            case 82, 95 -> ElementRole.WEB_AREA;
            case HEADING -> ElementRole.HEADING;
            case 50 -> ElementRole.SEPARATOR;
            case 53 -> ElementRole.SPLIT_GROUP;
            case 52 -> ElementRole.SPIN_BUTTON;
            case 64 -> ElementRole.TOOLTIP;
            case 54 -> ElementRole.STATUS;
            case 110 -> ElementRole.NAVIGATION;
            case 0, 67, 70 -> ElementRole.UNKNOWN;
            default -> ElementRole.GROUP;
        };
    }

    static Set<ElementState> states(AtspiNode node) {
        var states = EnumSet.noneOf(ElementState.class);
        for (AtspiState state : STATES) {
            if (state.same != null && node.has(state)) {
                states.add(state.same);
            }
        }
        if (node.shown) {
            states.add(ElementState.VISIBLE);
        }
        if (node.has(AtspiState.EDITABLE) && !node.has(AtspiState.READ_ONLY)) {
            states.add(ElementState.EDITABLE);
        }
        if (node.kind == PASSWORD_TEXT || node.masked) {
            states.add(ElementState.PASSWORD);
        }
        if (role(node) == ElementRole.TAB && node.has(AtspiState.CHECKED)) {
            states.add(ElementState.SELECTED);
        } else if (isCheckable(node)) {
            states.add(ElementState.CHECKABLE);
            if (node.has(AtspiState.INDETERMINATE)) {
                states.add(ElementState.MIXED);
            } else if (node.has(AtspiState.CHECKED) || node.has(AtspiState.PRESSED)) {
                states.add(ElementState.CHECKED);
            }
        }
        return states;
    }

    /** Swing gives the rows of lists and trees, and the cells of tables, as the labels that draw them. */
    static void correctSwingItem(AtspiNode node, AtspiNode parent) {
        if (node.kind == LABEL && node.has(AtspiState.SELECTABLE)) {
            node.kind = switch (parent.kind) {
                case 31 -> 32;
                case 55 -> TABLE_CELL;
                case 65, 91 -> 91;
                default -> LABEL;
            };
        }
    }

    /** A sheet's cells are all alike, and so are a document's paragraphs, so the thousands need not be asked. */
    static void describeAsText(AtspiNode node, int kind) {
        node.kind = kind;
        node.interfaces = TEXT_TYPES;
    }

    /** A list view of GTK 4 makes 200 rows and a few more around those on screen, however many it has. */
    static boolean isFullListView(AtspiNode node) {
        boolean rows = role(node) == ElementRole.LIST || role(node) == ElementRole.TABLE;
        return rows && node.childCount > 200 && node.childCount <= 210;
    }

    static boolean isTreeOrTable(AtspiNode node) {
        return node.kind == 55 || node.kind == 65 || node.kind == 66;
    }

    static boolean isParagraph(int kind) {
        return kind == PARAGRAPH || kind == HEADING;
    }

    /** Whether it is a text document whose children are only what is on screen, as Writer's. */
    static boolean isPaged(AtspiNode node) {
        return node.kind == TEXT_DOCUMENT && node.has(AtspiState.MANAGES_DESCENDANTS);
    }

    /** LibreOffice keeps a menu bar of its own, with no height, beside the toolkit's that is shown. */
    static boolean isSpareMenuBar(AtspiNode node) {
        return role(node) == ElementRole.MENU_BAR
                && node.has(AtspiState.FOCUSABLE)
                && node.extents != null
                && node.extents.w() > 0
                && node.extents.h() == 0;
    }

    /** Its children are the shapes of one slide. */
    static boolean isPresentation(AtspiNode node) {
        return node.kind == PRESENTATION;
    }

    static boolean isCheckable(AtspiNode node) {
        return switch (role(node)) {
            case CHECK_BOX, RADIO_BUTTON, SWITCH -> true;
            case TAB -> false;
            // GTK 4's toggle buttons are plain buttons that stay pressed.
            case BUTTON ->
                !node.has(AtspiState.EXPANDABLE) && (node.has(AtspiState.CHECKABLE) || node.has(AtspiState.PRESSED));
            // A cell with a check box is known by having an action and neither text nor a picture.
            case TABLE_CELL ->
                node.has(AtspiState.CHECKED)
                        || node.has(AtspiState.CHECKABLE)
                        || (node.kind == TABLE_CELL
                                && !node.spacer
                                && node.childCount == 0
                                && node.offers("Action")
                                && !node.offers("Text")
                                && !node.offers("Image")
                                && node.name.isEmpty());
            default ->
                node.kind == 8 || node.kind == 45 || node.has(AtspiState.CHECKABLE) || node.has(AtspiState.CHECKED);
        };
    }

    /** Whether it shows only the part of its content that lies within it: scroll panes, viewports and documents. */
    static boolean clips(AtspiNode node) {
        return node.kind == 49 || node.kind == 68 || role(node) == ElementRole.WEB_AREA;
    }
}
