package dev.deskhand.drivers.linux.x11.server;

import java.util.concurrent.CompletableFuture;

/** Wakes those who wait for the next time that something happens. */
public final class X11Signal {
    private CompletableFuture<Boolean> next = new CompletableFuture<>();

    public synchronized CompletableFuture<?> next() {
        if (next.isDone()) {
            next = new CompletableFuture<>();
        }
        return next;
    }

    public void raise() {
        current().complete(true);
    }

    private synchronized CompletableFuture<Boolean> current() {
        return next;
    }
}
