package dev.deskhand.app.cli;

import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Print completion for bash or zsh. Use it with: source <(deskhand completion)")
final class CompletionCommand implements Callable<Integer> {
    /** One script serves both. */
    enum Shell {
        BASH,
        ZSH
    }

    private final Terminal terminal;
    private final Supplier<CommandLine> commands;

    @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash or zsh; one script serves both.")
    @SuppressWarnings("UnusedVariable")
    private Shell shell = Shell.BASH;

    CompletionCommand(Terminal terminal, Supplier<CommandLine> commands) {
        this.terminal = terminal;
        this.commands = commands;
    }

    @Override
    public Integer call() {
        terminal.text().print(AutoComplete.bash("deskhand", commands.get()));
        return 0;
    }
}
