/** Drives Chrome, Chromium and Edge over the DevTools protocol. No call waits for another, and each can be abandoned. */
@NullMarked
package dev.deskhand.browser.cdp;

import org.jspecify.annotations.NullMarked;
