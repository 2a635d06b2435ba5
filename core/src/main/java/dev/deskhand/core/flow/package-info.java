/** What a family hands to a recording: its calls, rewritten so that they hold on another day. */
@NullMarked
package dev.deskhand.core.flow;

import org.jspecify.annotations.NullMarked;
