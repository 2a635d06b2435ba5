package dev.deskhand.app;

import dev.deskhand.app.cli.DeskhandCommand;
import dev.deskhand.app.cli.SharedMcp;
import dev.deskhand.app.cli.Terminal;
import java.util.Optional;

/** Runs the command line. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Terminal terminal = Terminal.claim();
        Optional<SharedMcp> relay = SharedMcp.recognise(arguments);
        System.exit(relay.isPresent() ? relay.get().run(terminal) : DeskhandCommand.run(terminal, arguments));
    }
}
