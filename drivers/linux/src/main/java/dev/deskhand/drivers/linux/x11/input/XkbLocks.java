package dev.deskhand.drivers.linux.x11.input;

/** The state that outlasts a key press: the active layout, and the modifiers that are locked on. */
record XkbLocks(int group, int modifiers) {}
