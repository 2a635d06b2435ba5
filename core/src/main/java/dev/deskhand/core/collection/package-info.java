/** Collections that cannot grow without end. */
@NullMarked
package dev.deskhand.core.collection;

import org.jspecify.annotations.NullMarked;
