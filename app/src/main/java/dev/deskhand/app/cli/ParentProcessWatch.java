package dev.deskhand.app.cli;

import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Keeps a server on standard input alive for as long as its host is. */
final class ParentProcessWatch {
    private static final Duration INTERVAL = Duration.ofMillis(500);

    private final Optional<Long> parent = parentId();

    /** A killed host's other children can keep our input open, so its end is no sure sign. */
    void await(CompletableFuture<?> finished) {
        boolean serving = true;
        while (serving) {
            serving =
                    !Deadline.after(INTERVAL).completes(finished) && parentId().equals(parent);
        }
    }

    private static Optional<Long> parentId() {
        return ProcessHandle.current().parent().map(ProcessHandle::pid);
    }
}
