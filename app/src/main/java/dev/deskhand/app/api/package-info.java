/** Deskhand's tools inside a Java program. Start at {@link dev.deskhand.app.api.Deskhand}. */
@NullMarked
package dev.deskhand.app.api;

import org.jspecify.annotations.NullMarked;
