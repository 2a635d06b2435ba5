/** Drives the installed Firefox over WebDriver BiDi. */
@NullMarked
package dev.deskhand.browser.bidi;

import org.jspecify.annotations.NullMarked;
