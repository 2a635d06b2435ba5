/**
 * Keys and buttons through XTEST. Text is typed with the layout's own keys where it has them, and with borrowed spare
 * keys where it does not.
 */
@NullMarked
package dev.deskhand.drivers.linux.x11.input;

import org.jspecify.annotations.NullMarked;
