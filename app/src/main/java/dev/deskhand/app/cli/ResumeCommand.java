package dev.deskhand.app.cli;

import dev.deskhand.desktop.control.PauseSwitch;
import picocli.CommandLine.Command;

@Command(description = "Allow agents' input again after a pause.")
final class ResumeCommand extends Subcommand {
    @Override
    public Integer call() {
        boolean changed = new PauseSwitch(terminal.homes()).lift();
        terminal.text().println(changed ? "Resumed." : "Deskhand was not paused.");
        return 0;
    }
}
