/** Tools that call tools. */
@NullMarked
package dev.deskhand.flows;

import org.jspecify.annotations.NullMarked;
