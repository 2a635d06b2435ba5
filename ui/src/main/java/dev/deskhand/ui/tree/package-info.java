/**
 * Trees of interface elements as every platform can describe them: what is secret in them, what is worth printing,
 * and how each element is printed.
 */
@NullMarked
package dev.deskhand.ui.tree;

import org.jspecify.annotations.NullMarked;
