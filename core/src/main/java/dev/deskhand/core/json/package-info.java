/** The one JSON configuration, for everything that crosses the edge of the process. */
@NullMarked
package dev.deskhand.core.json;

import org.jspecify.annotations.NullMarked;
