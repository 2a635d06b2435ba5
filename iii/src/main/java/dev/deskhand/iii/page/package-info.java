/** The page and the call cards that the worker puts into a running iii console. */
@NullMarked
package dev.deskhand.iii.page;

import org.jspecify.annotations.NullMarked;
