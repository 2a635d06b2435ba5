package dev.deskhand.app.cli;

import java.util.concurrent.Callable;

/** One command under {@code deskhand}. Its call returns the exit code. */
abstract class Subcommand implements Callable<Integer> {
    @SuppressWarnings("NullAway.Init") // Set before the parser is given the command.
    Terminal terminal;

    final Subcommand at(Terminal given) {
        terminal = given;
        return this;
    }
}
