/** The selector language, which picks elements from a tree by role, name, state and ancestry. */
@NullMarked
package dev.deskhand.desktop.selector;

import org.jspecify.annotations.NullMarked;
