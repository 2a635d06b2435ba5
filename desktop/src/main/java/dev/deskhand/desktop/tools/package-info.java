/** The {@code computer_*} tools: their arguments, and their replies in words and metadata. */
@NullMarked
package dev.deskhand.desktop.tools;

import org.jspecify.annotations.NullMarked;
