package dev.deskhand.bench.measure;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.Repository;

/** The programs that {@code scripts/setup} took from npm, such as language servers. */
public final class Programs {
    private Programs() {}

    public static Environment onPath(Environment environment) {
        return environment.with(
                "PATH",
                Repository.nodePrograms() + ":" + environment.get("PATH").orElseThrow());
    }
}
