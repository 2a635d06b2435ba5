package dev.deskhand.agent.recovery;

import org.jspecify.annotations.Nullable;

/** What became of a chain at one step. */
enum RecoveryResult {
    ACTED("acted", null),
    ABORTED("aborted", "abortedChains"),
    EXHAUSTED("exhausted", "exhaustedChains"),
    RECOVERED("recovered", "successfulRecoveries");

    /** Its name in events. */
    final String key;

    /** The name under which it is counted, if it ends the chain. */
    final @Nullable String total;

    RecoveryResult(String key, @Nullable String total) {
        this.key = key;
        this.total = total;
    }
}
