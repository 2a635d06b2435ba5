/** Desktops in the guests of iii-sandbox, reached through {@code sandbox::*} alone. */
@NullMarked
package dev.deskhand.iii.sandbox;

import org.jspecify.annotations.NullMarked;
