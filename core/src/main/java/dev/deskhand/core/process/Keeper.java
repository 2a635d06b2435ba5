package dev.deskhand.core.process;

/** Sees to it that processes end with Deskhand, even when that is killed. */
sealed interface Keeper extends AutoCloseable permits Reaper, Jobs {
    void watch(long pid);

    /** Kills what an ended child left behind, and forgets its id before the system reuses it. */
    void finish(long pid);

    @Override
    void close();
}
