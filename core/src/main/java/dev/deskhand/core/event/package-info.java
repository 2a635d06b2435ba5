/** What happens in the runtime, for whoever watches it. */
@NullMarked
package dev.deskhand.core.event;

import org.jspecify.annotations.NullMarked;
