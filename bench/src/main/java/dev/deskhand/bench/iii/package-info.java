/** The worker on an iii bus, beside the same work over MCP. */
@NullMarked
package dev.deskhand.bench.iii;

import org.jspecify.annotations.NullMarked;
