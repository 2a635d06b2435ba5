/**
 * The little that a way of driving a browser must offer. What can be decided inside a page is decided by the scripts
 * beside these classes, the same for every engine.
 */
@NullMarked
package dev.deskhand.browser.engine;

import org.jspecify.annotations.NullMarked;
