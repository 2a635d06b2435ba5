package dev.deskhand.desktop.session;

import dev.deskhand.desktop.driver.Desktop;

/** An open desktop with its input queue, and how one user of it lets go. */
record DesktopLease(DesktopOrigin origin, Desktop desktop, InputQueue queue, Runnable release) {}
