package dev.deskhand.bench.soak;

import dev.deskhand.testkit.ScratchUser;
import java.util.Locale;
import java.util.regex.Pattern;

/** What the soak kills. */
enum KillTarget {
    X_SERVER("(?!)"),
    BROWSER("^(?!.*--type=)\\S*chromium .*--remote-debugging-pipe"),
    LANGUAGE_SERVER("typescript-language-server --stdio|^\\S*clangd"),
    HOOK_PROCESS("^\\S*node \\S*/runner\\.js"),
    SANDBOX_X_SERVER("^\\S*Xvfb "),
    RENDERER("--type=renderer"),
    TSSERVER("/tsserver\\.js");

    private final String commandLine;

    KillTarget(String commandLine) {
        this.commandLine = commandLine;
    }

    /** Whether a descendant of the runtime is of this kind. The real desktop's X server is none: the soak starts it. */
    boolean is(ProcessHandle process) {
        return Pattern.compile(commandLine)
                .matcher(ScratchUser.commandLineOf(process))
                .find();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
