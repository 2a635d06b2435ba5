package dev.deskhand.drivers.common;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;

/** Tells those who wait that something has happened since they began to. */
public final class Bell {
    private final AtomicReference<CompletableFuture<Boolean>> next = new AtomicReference<>(new CompletableFuture<>());

    public CompletableFuture<?> next() {
        return next.get().copy();
    }

    public void ring() {
        next.getAndSet(new CompletableFuture<>()).complete(true);
    }
}
