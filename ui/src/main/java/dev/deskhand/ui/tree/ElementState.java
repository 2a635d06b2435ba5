package dev.deskhand.ui.tree;

/** Something that is true of an element now. */
public enum ElementState {
    ENABLED,
    /** Some of it is on screen, though another window may cover it. */
    VISIBLE,
    FOCUSED,
    ACTIVE,
    FOCUSABLE,
    SELECTABLE,
    SELECTED,
    EDITABLE,
    MODAL,
    REQUIRED,
    BUSY,
    EXPANDABLE,
    EXPANDED,
    MINIMIZED,
    MAXIMIZED,
    FULLSCREEN,
    CHECKABLE,
    CHECKED,
    MIXED,
    /** The program masks its text. A driver gives one mask character for each real one as the value. */
    PASSWORD,
    /** Its value is withheld; see {@link SecretFields}. */
    SECRET,
    /** It is secret, and not empty. */
    FILLED
}
