package dev.deskhand.app;

import dev.deskhand.app.cli.DeskhandCommand;
import dev.deskhand.app.cli.Terminal;

/** Runs the command line. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(DeskhandCommand.run(Terminal.claim(), arguments));
    }
}
