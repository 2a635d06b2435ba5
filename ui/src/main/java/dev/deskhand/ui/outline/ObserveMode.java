package dev.deskhand.ui.outline;

/** What an action adds to its reply once the interface has settled. */
public enum ObserveMode {
    NONE,
    CHANGES,
    SCREENSHOT
}
