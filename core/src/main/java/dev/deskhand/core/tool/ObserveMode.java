package dev.deskhand.core.tool;

/** What an action adds to its reply once the interface has settled. */
public enum ObserveMode {
    NONE,
    CHANGES,
    SCREENSHOT
}
