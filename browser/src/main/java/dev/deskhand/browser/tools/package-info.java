/** The {@code browse_*} tools: their arguments, and the words of their replies. */
@NullMarked
package dev.deskhand.browser.tools;

import org.jspecify.annotations.NullMarked;
