/** Decides whether the user hears of an event, in which words, and through which channels. */
@NullMarked
package dev.deskhand.agent.notification;

import org.jspecify.annotations.NullMarked;
