/** Drives Firefox and WebKit, and Chromium on request, through Playwright. No other package names a Playwright class. */
@NullMarked
package dev.deskhand.browser.playwright;

import org.jspecify.annotations.NullMarked;
