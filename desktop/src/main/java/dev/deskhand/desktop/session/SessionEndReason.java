package dev.deskhand.desktop.session;

import java.time.Duration;

/** Why a session ends, and how long calls that are under way may go on. */
enum SessionEndReason {
    STOPPED("was stopped", Duration.ofSeconds(10)),
    IDLE("was stopped after lying idle", Duration.ZERO),
    LEFT("ended with its caller", Duration.ZERO),
    DIED("ended by itself", Duration.ZERO);

    /** The end of the sentence "session c1 …". */
    final String words;

    final Duration patience;

    SessionEndReason(String words, Duration patience) {
        this.words = words;
        this.patience = patience;
    }
}
