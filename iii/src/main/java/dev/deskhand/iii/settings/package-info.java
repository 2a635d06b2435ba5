/** The worker's settings, which the bus's configuration service keeps. */
@NullMarked
package dev.deskhand.iii.settings;

import org.jspecify.annotations.NullMarked;
