/** Runs a saved flow with no model. */
@NullMarked
package dev.deskhand.flows.replay;

import org.jspecify.annotations.NullMarked;
