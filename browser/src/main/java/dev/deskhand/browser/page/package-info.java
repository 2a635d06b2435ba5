/** What one call does on one page: finding elements, acting on them, and seeing what came of it. */
@NullMarked
package dev.deskhand.browser.page;

import org.jspecify.annotations.NullMarked;
