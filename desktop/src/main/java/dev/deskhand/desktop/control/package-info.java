/**
 * Who may work a desktop's keyboard and pointer: the emergency stop, a person's take-over, and the trace that agents' input
 * leaves. All of it is kept in files, so that every Deskhand process of the user obeys it.
 */
@NullMarked
package dev.deskhand.desktop.control;

import org.jspecify.annotations.NullMarked;
