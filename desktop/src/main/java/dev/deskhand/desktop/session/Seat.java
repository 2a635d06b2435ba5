package dev.deskhand.desktop.session;

import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.Drivers;

/** An open desktop with its input queue, and how one user of it lets go. */
record Seat(Drivers.Request request, Desktop desktop, InputQueue queue, Runnable release) {}
