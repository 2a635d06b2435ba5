/** The recent calls of every caller, as a person may see them: bounded in memory, and without anything that was typed. */
@NullMarked
package dev.deskhand.server.timeline;

import org.jspecify.annotations.NullMarked;
