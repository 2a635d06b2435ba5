/**
 * Both ends of the owner-only socket by which local commands reach the shared runtime. The client's end is on the path of
 * every start of {@code mcp --shared}, so it reads no JSON until something has gone wrong.
 */
@NullMarked
package dev.deskhand.server.relay;

import org.jspecify.annotations.NullMarked;
