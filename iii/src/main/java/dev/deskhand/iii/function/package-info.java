/** The {@code computer::*} functions: their requests, replies and error codes. */
@NullMarked
package dev.deskhand.iii.function;

import org.jspecify.annotations.NullMarked;
