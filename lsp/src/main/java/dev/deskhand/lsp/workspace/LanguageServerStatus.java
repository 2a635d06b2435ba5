package dev.deskhand.lsp.workspace;

import java.time.Instant;
import java.util.Locale;

/**
 * How one language's server is doing.
 *
 * @param detail what it offers while it runs, and otherwise why it does not
 */
public record LanguageServerStatus(String id, State state, long pid, Instant since, String detail) {
    /** A server's stages. */
    public enum State {
        STARTING,
        RUNNING,
        STOPPING,
        DEAD,
        FAILED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
