package dev.deskhand.app.cli;

import dev.deskhand.desktop.control.PauseSwitch;
import picocli.CommandLine.Command;

@Command(description = "The emergency stop: end agents' input in all of your Deskhand processes.")
final class PauseCommand extends Subcommand {
    @Override
    public Integer call() {
        boolean changed = new PauseSwitch(terminal.homes()).engage();
        terminal.text().println((changed ? "Paused." : "Already paused.") + " Run `deskhand resume` to allow input.");
        return 0;
    }
}
