package dev.deskhand.testkit;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;

/** The source tree under test. */
public final class SourceTree {
    private SourceTree() {}

    public static Path root() {
        return Path.of(requireNonNull(System.getProperty("deskhand.repository"), "set deskhand.repository"));
    }

    /** The {@code ./deskhand} script. */
    public static Path launcher() {
        return root().resolve("deskhand");
    }

    /** Programs that {@code scripts/setup} took from npm. */
    public static Path nodePrograms() {
        return root().resolve("node_modules/.bin");
    }
}
