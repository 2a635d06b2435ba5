/** The ways in which a notification reaches the user. Its text travels as data, never as part of a command or script. */
@NullMarked
package dev.deskhand.agent.channel;

import org.jspecify.annotations.NullMarked;
