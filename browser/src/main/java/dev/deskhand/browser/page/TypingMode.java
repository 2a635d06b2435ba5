package dev.deskhand.browser.page;

/** How text reaches a page. */
public enum TypingMode {
    /** Whole, as from an input method. */
    INSERT,
    /** One key for each character. */
    KEYS,
    /** As a paste from a clipboard of our own. */
    PASTE
}
