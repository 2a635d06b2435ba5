package dev.deskhand.codex.graph;

import dev.deskhand.core.process.ProcessLiveness;
import java.time.Instant;
import java.util.UUID;

/** Names the process that runs an attempt, so that any other can tell when nobody does any more. */
final class AttemptOwners {
    /** Each process works start times out from the clock, which may have been set in between. */
    private static final long SLACK_MILLIS = 60_000;

    private AttemptOwners() {}

    /** A name that no other engine has: the process's id, its start, and a random part. */
    static String fresh(ProcessHandle process) {
        return process.pid() + " " + startOf(process) + " " + UUID.randomUUID();
    }

    static boolean isAlive(String owner) {
        String[] parts = owner.split(" ");
        return ProcessHandle.of(Long.parseLong(parts[0]))
                .filter(ProcessLiveness::runs)
                .filter(process -> Math.abs(startOf(process) - Long.parseLong(parts[1])) < SLACK_MILLIS)
                .isPresent();
    }

    private static long startOf(ProcessHandle process) {
        return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    }
}
