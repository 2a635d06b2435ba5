package dev.deskhand.app;

import dev.deskhand.app.cli.DeskhandCommand;
import dev.deskhand.app.cli.HookRelay;
import dev.deskhand.app.cli.StdioMcp;
import dev.deskhand.app.cli.Terminal;
import java.util.List;
import java.util.Optional;

/** Runs the command line. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        nameSelectorProvider();
        Terminal terminal = Terminal.claim();
        // Asked first, so that no other command loads the hook's classes.
        if (arguments.length > 0 && arguments[0].equals("hook")) {
            HookRelay.recognise(List.of(arguments))
                    .ifPresent(relay -> Runtime.getRuntime().halt(relay.run(terminal)));
        }
        HeapLimiter.keep();
        Optional<StdioMcp> mcp = StdioMcp.recognise(List.of(arguments));
        int code = mcp.isPresent() ? mcp.get().run(terminal) : DeskhandCommand.run(terminal, arguments);
        if (mcp.filter(StdioMcp::shared).isPresent()) {
            // A relay has nothing to clean up, and an ordinary exit first searches every jar for a logger.
            Runtime.getRuntime().halt(code);
        }
        System.exit(code);
    }

    /** Names the default. Otherwise the first socket opens every jar in search of another. */
    private static void nameSelectorProvider() {
        if (System.getProperty("os.name").equals("Linux")) {
            System.setProperty("java.nio.channels.spi.SelectorProvider", "sun.nio.ch.EPollSelectorProvider");
        }
    }
}
