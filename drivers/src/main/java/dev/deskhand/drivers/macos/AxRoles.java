package dev.deskhand.drivers.macos;

import dev.deskhand.ui.tree.Role;

/** Our roles for those of macOS. */
final class AxRoles {
    private AxRoles() {}

    static Role of(String role, String subrole) {
        return switch (subrole) {
            case "AXDialog", "AXSystemDialog" -> Role.DIALOG;
            case "AXSwitch" -> Role.SWITCH;
            case "AXTabButton" -> Role.TAB;
            case "AXOutlineRow" -> Role.TREE_ITEM;
            case "AXLandmarkNavigation" -> Role.NAVIGATION;
            default -> of(role);
        };
    }

    private static Role of(String role) {
        return switch (role) {
            case "AXWindow" -> Role.WINDOW;
            case "AXSheet" -> Role.DIALOG;
            case "AXButton", "AXMenuButton", "AXDisclosureTriangle", "AXColorWell" -> Role.BUTTON;
            case "AXCheckBox" -> Role.CHECK_BOX;
            case "AXRadioButton" -> Role.RADIO_BUTTON;
            case "AXTextField", "AXSecureTextField", "AXDateField" -> Role.TEXT_FIELD;
            case "AXTextArea" -> Role.TEXT_AREA;
            case "AXStaticText" -> Role.STATIC_TEXT;
            case "AXComboBox", "AXPopUpButton" -> Role.COMBO_BOX;
            case "AXList", "AXOutline", "AXBrowser" -> Role.LIST;
            case "AXMenu" -> Role.MENU;
            case "AXMenuItem", "AXMenuBarItem" -> Role.MENU_ITEM;
            case "AXMenuBar" -> Role.MENU_BAR;
            case "AXTabGroup" -> Role.TAB_GROUP;
            case "AXTable", "AXGrid" -> Role.TABLE;
            case "AXRow" -> Role.TABLE_ROW;
            case "AXCell" -> Role.TABLE_CELL;
            case "AXToolbar" -> Role.TOOLBAR;
            case "AXScrollBar" -> Role.SCROLL_BAR;
            case "AXValueIndicator" -> Role.SCROLL_THUMB;
            case "AXSlider" -> Role.SLIDER;
            case "AXIncrementor" -> Role.SPIN_BUTTON;
            case "AXImage" -> Role.IMAGE;
            case "AXLink" -> Role.LINK;
            case "AXGroup", "AXScrollArea", "AXRadioGroup", "AXLayoutArea", "AXColumn", "AXPopover" -> Role.GROUP;
            case "AXProgressIndicator", "AXBusyIndicator", "AXLevelIndicator" -> Role.PROGRESS_BAR;
            case "AXWebArea" -> Role.WEB_AREA;
            case "AXHeading" -> Role.HEADING;
            case "AXSplitter" -> Role.SEPARATOR;
            case "AXSplitGroup" -> Role.SPLIT_GROUP;
            case "AXHelpTag" -> Role.TOOLTIP;
            default -> Role.UNKNOWN;
        };
    }
}
