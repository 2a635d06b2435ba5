/** The Model Context Protocol, in its handshake revisions and its stateless one, over stdio and HTTP. */
@NullMarked
package dev.deskhand.server.mcp;

import org.jspecify.annotations.NullMarked;
