package dev.deskhand.app.cli;

import dev.deskhand.desktop.control.PauseSwitch;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(description = "Allow agents' input again after a pause.")
final class ResumeCommand implements Callable<Integer> {
    private final Terminal terminal;

    ResumeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        boolean changed = new PauseSwitch(terminal.homes()).lift();
        terminal.text().println(changed ? "Resumed." : "Deskhand was not paused.");
        return 0;
    }
}
