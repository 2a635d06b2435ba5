/** JSON-RPC messages framed one to a line, as MCP on stdio and other local protocols send them. */
@NullMarked
package dev.deskhand.core.rpc;

import org.jspecify.annotations.NullMarked;
