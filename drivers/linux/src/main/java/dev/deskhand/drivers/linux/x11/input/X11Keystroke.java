package dev.deskhand.drivers.linux.x11.input;

import java.util.List;

/** A way to get a keysym: set the locks, hold some keys, and tap one. */
record X11Keystroke(XkbLocks locks, List<Integer> held, int keycode) {}
