package dev.deskhand.app.cli;

import dev.deskhand.app.product.Product;
import dev.deskhand.app.runtime.Installation;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.ToolFilter;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.toolbox.Connection;
import dev.deskhand.server.mcp.LineTransport;
import dev.deskhand.server.mcp.McpSession;
import dev.deskhand.server.relay.Relay;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * {@code deskhand mcp}. A host may run it for every thread, so its usual forms skip the command-line parser, whose
 * classes are too old a version for the start-up cache.
 */
public record StdioMcp(String tools, @Nullable String role, boolean sandbox, boolean shared) {
    /** The command, if the arguments are plainly it. Anything else, mistakes included, is left to the parser. */
    public static Optional<StdioMcp> recognise(String... arguments) {
        boolean shared = false;
        boolean sandbox = false;
        String tools = null;
        String role = null;
        for (int i = 1; i < arguments.length; i++) {
            boolean hasValue = i + 1 < arguments.length && !arguments[i + 1].startsWith("-");
            if (arguments[i].equals("--shared") && !shared) {
                shared = true;
            } else if (arguments[i].equals("--sandbox") && !sandbox) {
                sandbox = true;
            } else if (arguments[i].equals("--tools") && tools == null && hasValue) {
                tools = arguments[++i];
            } else if (arguments[i].equals("--role") && role == null && hasValue) {
                role = arguments[++i];
            } else {
                return Optional.empty();
            }
        }
        return arguments.length > 0 && arguments[0].equals("mcp")
                ? Optional.of(new StdioMcp(tools == null ? "" : tools, role, sandbox, shared))
                : Optional.empty();
    }

    /** Returns the exit code. */
    public int run(Terminal terminal) {
        var host = new HostWatch();
        // The time keeps a later process with the same id from inheriting this one's sessions.
        String id = "mcp-" + ProcessHandle.current().pid() + "-" + Long.toString(System.currentTimeMillis(), 36);
        try {
            Caller caller = terminal.caller(id)
                    .limitedTo(ToolFilter.parse(tools))
                    .actingAs(role)
                    .sandboxOnly(sandbox);
            if (shared) {
                var relay = new Relay(
                        Installation.dialer(terminal.environment()), caller.over(Caller.Link.RELAYED), terminal.out());
                announce(relay.notices(), terminal);
                host.await(relay.start(terminal.in()));
            } else {
                serve(caller, terminal, host);
            }
            return 0;
        } catch (Failure failure) {
            terminal.err().println("Error: " + failure.getMessage());
            return ExitCode.of(failure.code().wireName());
        }
    }

    private static void serve(Caller caller, Terminal terminal, HostWatch host) {
        try (Product product = Product.forProcess()) {
            Connection connection = product.toolbox().connect(caller);
            announce(connection.catalogue().notices(), terminal);
            var session = new McpSession(connection, Product.version());
            host.await(new LineTransport(session, terminal.in(), terminal.out()).start());
        }
    }

    private static void announce(List<String> notices, Terminal terminal) {
        notices.forEach(notice -> terminal.err().println("deskhand: " + notice));
    }
}
