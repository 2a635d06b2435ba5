/** Reads and works elements on systems that hand them out one at a time: scopes, limits, ids and secrets, in plain Java. */
@NullMarked
package dev.deskhand.drivers.common.accessibility;

import org.jspecify.annotations.NullMarked;
