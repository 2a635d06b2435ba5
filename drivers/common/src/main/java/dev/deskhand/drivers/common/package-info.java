/**
 * What drivers share, in plain Java: the one way from a gesture to device events, captures across monitors, and the
 * failures that every system words alike.
 */
@NullMarked
package dev.deskhand.drivers.common;

import org.jspecify.annotations.NullMarked;
