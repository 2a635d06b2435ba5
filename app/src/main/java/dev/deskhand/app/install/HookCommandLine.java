package dev.deskhand.app.install;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.stream.Collectors;

/** The hook's command, as the shell that a host gives it to reads it. */
enum HookCommandLine {
    POSIX,
    CMD,
    POWERSHELL;

    private static final String NO_VERDICT =
            "Deskhand gave no verdict, so its role denies this call. Run deskhand doctor.";

    static HookCommandLine of(InstallTarget host, String system) {
        return !system.startsWith("Windows") ? POSIX : host == InstallTarget.CODEX ? CMD : POWERSHELL;
    }

    /** @param mustAnswer whether a command that fails or is killed is to veto the call, which exit code 2 does */
    String of(List<String> words, boolean mustAnswer) {
        String command = (this == POWERSHELL ? "& " : "")
                + words.stream().map(this::quoted).collect(Collectors.joining(" "));
        if (!mustAnswer) {
            return command;
        }
        return command
                + switch (this) {
                    case POSIX -> " || { echo '" + NO_VERDICT + "' >&2; exit 2; }";
                    case CMD -> " || (echo " + NO_VERDICT + " 1>&2 & exit 2)";
                    case POWERSHELL -> "; if (-not $?) { [Console]::Error.WriteLine('" + NO_VERDICT + "'); exit 2 }";
                };
    }

    private String quoted(String word) {
        if (word.matches("[\\w./:+-]+")) {
            return word;
        }
        return switch (this) {
            case POSIX -> word.matches("[\\w./=:@+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
            case POWERSHELL -> "'" + word.replaceAll("['‘’]", "$0$0") + "'";
            case CMD -> {
                if (word.contains("\"") || word.contains("%")) {
                    throw Failure.invalid(
                            Texts.quote(word) + " cannot be given to cmd.exe", "use a name without \" and %");
                }
                yield '"' + word + '"';
            }
        };
    }
}
