/** The events that other workers and the console page can bind to. */
@NullMarked
package dev.deskhand.iii.trigger;

import org.jspecify.annotations.NullMarked;
