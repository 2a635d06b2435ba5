/** Screenshots: what to capture, how it is encoded, and how its pixels lead back to the screen. */
@NullMarked
package dev.deskhand.desktop.screenshot;

import org.jspecify.annotations.NullMarked;
