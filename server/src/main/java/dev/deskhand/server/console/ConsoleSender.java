package dev.deskhand.server.console;

import java.util.concurrent.CompletableFuture;

/** The way to one open page. */
interface ConsoleSender {
    /** Sends a value as JSON. The future ends, never badly, once it is written or the page has gone. */
    CompletableFuture<?> send(Object message);

    CompletableFuture<?> sendPicture(byte[] bytes);
}
