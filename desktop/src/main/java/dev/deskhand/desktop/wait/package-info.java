/** What {@code computer_wait} can wait for: elements, a window, some text, or a program's rest. */
@NullMarked
package dev.deskhand.desktop.wait;

import org.jspecify.annotations.NullMarked;
