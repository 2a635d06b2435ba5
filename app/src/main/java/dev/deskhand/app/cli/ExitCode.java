package dev.deskhand.app.cli;

/** What a script can tell from the exit code alone. */
final class ExitCode {
    private ExitCode() {}

    /** The exit code for a failure's code. */
    static int of(String code) {
        return switch (code) {
            case "invalid_arguments", "unknown_tool" -> 2;
            case "runtime_unavailable" -> 3;
            case "effect_unknown" -> 4;
            default -> 1;
        };
    }
}
