package dev.deskhand.bench.measure;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.SourceTree;

/** The programs that {@code scripts/setup} took from npm, such as language servers. */
public final class NpmPrograms {
    private NpmPrograms() {}

    public static Environment onPath(Environment environment) {
        return environment.with(
                "PATH",
                SourceTree.nodePrograms() + ":" + environment.get("PATH").orElseThrow());
    }
}
