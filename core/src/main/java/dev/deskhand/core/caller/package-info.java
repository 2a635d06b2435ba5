/** Who is calling, from where, and with which environment. One process serves many callers. */
@NullMarked
package dev.deskhand.core.caller;

import org.jspecify.annotations.NullMarked;
