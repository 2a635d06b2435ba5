package dev.deskhand.core.process;

/** Sees to it that processes end with Deskhand, even when that is killed. */
sealed interface ProcessWatchdog extends AutoCloseable permits ShellWatchdog, JobObjectWatchdog {
    void watch(long pid);

    /** Kills what an ended child left behind, and forgets its id before the system reuses it. */
    void finish(long pid);

    @Override
    void close();
}
