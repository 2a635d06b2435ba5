/** Takes a caller's request to its tool: the catalogue that the gates leave, the order of arrival, and the interceptors. */
@NullMarked
package dev.deskhand.core.toolbox;

import org.jspecify.annotations.NullMarked;
