package dev.deskhand.desktop.driver;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * What a sandbox has besides its desktop's capabilities.
 *
 * @param ended completes, with the cause, if it ends for good by itself
 * @param display gives a {@code DISPLAY} for this machine's programs, if they can show there
 * @param handover nothing if it cannot outlive this process
 */
public record SandboxLifecycle(
        ExchangeFolder exchange,
        CompletableFuture<String> ended,
        Optional<Supplier<String>> display,
        Optional<Handover> handover) {
    /** Leaves a sandbox for another process to take up. */
    public interface Handover {
        /** What {@link SandboxConnector#reattach} needs. It is a secret. */
        String ticket();

        /** Has {@link Desktop#close} leave it running. */
        void leaveRunning();
    }
}
