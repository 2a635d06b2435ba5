/** Each caller's browser, its pages, and what they did while nobody was asking. */
@NullMarked
package dev.deskhand.browser.session;

import org.jspecify.annotations.NullMarked;
