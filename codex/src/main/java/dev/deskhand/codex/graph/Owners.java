package dev.deskhand.codex.graph;

import java.time.Instant;
import java.util.UUID;

/** Names the process that runs an attempt, so that any other can tell when nobody does any more. */
final class Owners {
    private Owners() {}

    /** A name that no other engine has, in this process or a later one with its id. */
    static String fresh() {
        return nameOf(ProcessHandle.current())
                + Long.toHexString(UUID.randomUUID().getLeastSignificantBits());
    }

    static boolean lives(String owner) {
        return ProcessHandle.of(Long.parseLong(owner.substring(0, owner.indexOf('@'))))
                .filter(process -> owner.startsWith(nameOf(process)))
                .isPresent();
    }

    private static String nameOf(ProcessHandle process) {
        return process.pid() + "@"
                + process.info().startInstant().map(Instant::toEpochMilli).orElse(0L) + "/";
    }
}
