/** Failures that a model can act on: a code, a cause and a next step. */
@NullMarked
package dev.deskhand.core.failure;

import org.jspecify.annotations.NullMarked;
