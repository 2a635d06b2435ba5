/** The browser's family of tools, and the view of its pages that a console shows. */
@NullMarked
package dev.deskhand.browser;

import org.jspecify.annotations.NullMarked;
