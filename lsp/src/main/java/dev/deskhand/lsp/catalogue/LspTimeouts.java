package dev.deskhand.lsp.catalogue;

import java.time.Duration;

/**
 * How long a server is waited for.
 *
 * @param request for any one answer, that to {@code initialize} included
 * @param indexing for a server to finish loading or indexing, before an answer is marked incomplete
 * @param diagnostics for diagnostics, the loading of their project included
 */
public record LspTimeouts(Duration request, Duration indexing, Duration diagnostics) {
    public static final LspTimeouts USUAL =
            new LspTimeouts(Duration.ofSeconds(30), Duration.ofSeconds(20), Duration.ofSeconds(45));

    /** For a whole call, which may start a server, wait for its index and make several requests. */
    public Duration call() {
        return request.multipliedBy(3).plus(indexing).plus(diagnostics);
    }
}
