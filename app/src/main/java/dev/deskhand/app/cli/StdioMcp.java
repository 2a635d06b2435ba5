package dev.deskhand.app.cli;

import dev.deskhand.app.runtime.Installation;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.ToolFilter;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.server.relay.Relay;
import java.util.Optional;

/** {@code deskhand mcp --shared}. A host may run it for every thread, so its usual forms skip the command-line parser. */
public record SharedMcp(String tools, boolean sandbox) {
    /** The command, if the arguments are plainly it. Anything else, mistakes included, is left to the parser. */
    public static Optional<SharedMcp> recognise(String... arguments) {
        boolean shared = false;
        boolean sandbox = false;
        String tools = null;
        for (int i = 1; i < arguments.length; i++) {
            if (arguments[i].equals("--shared") && !shared) {
                shared = true;
            } else if (arguments[i].equals("--sandbox") && !sandbox) {
                sandbox = true;
            } else if (arguments[i].equals("--tools")
                    && tools == null
                    && i + 1 < arguments.length
                    && !arguments[i + 1].startsWith("-")) {
                tools = arguments[++i];
            } else {
                return Optional.empty();
            }
        }
        return shared && arguments[0].equals("mcp")
                ? Optional.of(new SharedMcp(tools == null ? "" : tools, sandbox))
                : Optional.empty();
    }

    /** Returns the exit code. */
    public int run(Terminal terminal) {
        var host = new HostWatch();
        // The time keeps a later process with the same id from inheriting this one's sessions.
        String id = "mcp-" + ProcessHandle.current().pid() + "-" + Long.toString(System.currentTimeMillis(), 36);
        Caller caller = terminal.caller(id)
                .limitedTo(ToolFilter.parse(tools))
                .sandboxOnly(sandbox)
                .over(Caller.Link.RELAYED);
        try {
            var relay = new Relay(Installation.dialer(terminal.environment()), caller, terminal.out());
            for (String notice : relay.notices()) {
                terminal.err().println("deskhand: " + notice);
            }
            host.await(relay.start(terminal.in()));
            return 0;
        } catch (Failure failure) {
            terminal.err().println("Error: " + failure.getMessage());
            return ExitCode.of(failure.code().wireName());
        }
    }
}
