package dev.deskhand.lsp.catalogue;

import java.time.Duration;

/**
 * How long a server is waited for.
 *
 * @param request for any one answer, that to {@code initialize} included
 * @param indexing for a server to finish loading or indexing, before an answer is marked incomplete
 * @param diagnostics for a file's diagnostics
 * @param coolDown during which the same wait for diagnostics is not repeated
 */
public record LspTimeouts(Duration request, Duration indexing, Duration diagnostics, Duration coolDown) {
    public static final LspTimeouts USUAL = new LspTimeouts(
            Duration.ofSeconds(30), Duration.ofSeconds(20), Duration.ofSeconds(5), Duration.ofSeconds(30));

    /** For a whole call, which may start a server, wait for its index and make several requests. */
    public Duration call() {
        return request.multipliedBy(3).plus(indexing).plus(diagnostics);
    }
}
