/**
 * What a driver implements: one {@link dev.deskhand.desktop.driver.Desktop} and the capabilities that it has.
 * Positions are in screen units, which are pixels on X11 and Windows and points on macOS. Every method
 * is safe to call from many threads, honours its deadline, and reports trouble as a coded failure.
 */
@NullMarked
package dev.deskhand.desktop.driver;

import org.jspecify.annotations.NullMarked;
