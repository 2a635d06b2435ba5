/**
 * Elements on Linux, through the accessibility bus. Trees are read in bulk where a toolkit allows it and by pipelined
 * calls elsewhere, and nothing about an element is kept from one read to the next.
 */
@NullMarked
package dev.deskhand.drivers.linux.atspi;

import org.jspecify.annotations.NullMarked;
