/** The Model Context Protocol, in its handshake revisions and its stateless one, and its stdio transport. */
@NullMarked
package dev.deskhand.server.mcp;

import org.jspecify.annotations.NullMarked;
