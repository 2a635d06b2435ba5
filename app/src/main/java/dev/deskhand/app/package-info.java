/** The entry point. This module alone reads the process's own environment and directory. */
@NullMarked
package dev.deskhand.app;

import org.jspecify.annotations.NullMarked;
