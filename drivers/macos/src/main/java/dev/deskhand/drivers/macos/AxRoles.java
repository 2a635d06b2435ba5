package dev.deskhand.drivers.macos;

import dev.deskhand.ui.tree.ElementRole;

/** Our roles for those of macOS. */
final class AxRoles {
    private AxRoles() {}

    static ElementRole of(String role, String subrole) {
        return switch (subrole) {
            case "AXDialog", "AXSystemDialog" -> ElementRole.DIALOG;
            case "AXSwitch" -> ElementRole.SWITCH;
            case "AXTabButton" -> ElementRole.TAB;
            case "AXOutlineRow" -> ElementRole.TREE_ITEM;
            case "AXLandmarkNavigation" -> ElementRole.NAVIGATION;
            default -> of(role);
        };
    }

    private static ElementRole of(String role) {
        return switch (role) {
            case "AXWindow" -> ElementRole.WINDOW;
            case "AXSheet" -> ElementRole.DIALOG;
            case "AXButton", "AXMenuButton", "AXDisclosureTriangle", "AXColorWell" -> ElementRole.BUTTON;
            case "AXCheckBox" -> ElementRole.CHECK_BOX;
            case "AXRadioButton" -> ElementRole.RADIO_BUTTON;
            case "AXTextField", "AXSecureTextField", "AXDateField" -> ElementRole.TEXT_FIELD;
            case "AXTextArea" -> ElementRole.TEXT_AREA;
            case "AXStaticText" -> ElementRole.STATIC_TEXT;
            case "AXComboBox", "AXPopUpButton" -> ElementRole.COMBO_BOX;
            case "AXList", "AXOutline", "AXBrowser" -> ElementRole.LIST;
            case "AXMenu" -> ElementRole.MENU;
            case "AXMenuItem", "AXMenuBarItem" -> ElementRole.MENU_ITEM;
            case "AXMenuBar" -> ElementRole.MENU_BAR;
            case "AXTabGroup" -> ElementRole.TAB_GROUP;
            case "AXTable", "AXGrid" -> ElementRole.TABLE;
            case "AXRow" -> ElementRole.TABLE_ROW;
            case "AXCell" -> ElementRole.TABLE_CELL;
            case "AXToolbar" -> ElementRole.TOOLBAR;
            case "AXScrollBar" -> ElementRole.SCROLL_BAR;
            case "AXValueIndicator" -> ElementRole.SCROLL_THUMB;
            case "AXSlider" -> ElementRole.SLIDER;
            case "AXIncrementor" -> ElementRole.SPIN_BUTTON;
            case "AXImage" -> ElementRole.IMAGE;
            case "AXLink" -> ElementRole.LINK;
            case "AXGroup", "AXScrollArea", "AXRadioGroup", "AXLayoutArea", "AXColumn", "AXPopover" ->
                ElementRole.GROUP;
            case "AXProgressIndicator", "AXBusyIndicator", "AXLevelIndicator" -> ElementRole.PROGRESS_BAR;
            case "AXWebArea" -> ElementRole.WEB_AREA;
            case "AXHeading" -> ElementRole.HEADING;
            case "AXSplitter" -> ElementRole.SEPARATOR;
            case "AXSplitGroup" -> ElementRole.SPLIT_GROUP;
            case "AXHelpTag" -> ElementRole.TOOLTIP;
            default -> ElementRole.UNKNOWN;
        };
    }
}
