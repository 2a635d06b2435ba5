/** Serves this machine's desktop over a WebSocket, to Deskhand's remote driver and to cua's clients. It runs no commands and reads no files. */
@NullMarked
package dev.deskhand.server.executor;

import org.jspecify.annotations.NullMarked;
