package dev.deskhand.app.cli;

import dev.deskhand.core.failure.Code;

/** What a script can tell from the exit code alone. */
final class ExitCode {
    private ExitCode() {}

    /** The exit code for a failure's code. */
    static int of(Code code) {
        return switch (code) {
            case INVALID_ARGUMENTS, UNKNOWN_TOOL -> 2;
            case RUNTIME_UNAVAILABLE -> 3;
            case EFFECT_UNKNOWN -> 4;
            default -> 1;
        };
    }
}
