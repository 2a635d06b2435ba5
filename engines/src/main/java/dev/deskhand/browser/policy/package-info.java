/** What the user's configuration lets pages reach, and which texts never leave the browser. */
@NullMarked
package dev.deskhand.browser.policy;

import org.jspecify.annotations.NullMarked;
