package dev.deskhand.app.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Print completion for bash or zsh. Use it with: source <(deskhand completion)")
final class CompletionCommand extends Subcommand {
    /** One script serves both. */
    enum Shell {
        BASH,
        ZSH
    }

    @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash or zsh; one script serves both.")
    @SuppressWarnings("UnusedVariable")
    private Shell shell = Shell.BASH;

    @Override
    public Integer call() {
        terminal.text().print(AutoComplete.bash("deskhand", DeskhandCommand.describe(terminal)));
        return 0;
    }
}
