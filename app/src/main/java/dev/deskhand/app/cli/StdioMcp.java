package dev.deskhand.app.cli;

import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.app.runtime.Installation;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.toolbox.ToolConnection;
import dev.deskhand.server.mcp.McpSession;
import dev.deskhand.server.mcp.McpStdioTransport;
import dev.deskhand.server.relay.RelayClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * {@code deskhand mcp}. A host may run it for every thread, so its usual forms skip the command-line parser, whose
 * classes are too old a version for the start-up cache.
 */
public record StdioMcp(CallerLimits limits, boolean shared) {
    /** The command, if the arguments are plainly it. */
    public static Optional<StdioMcp> recognise(List<String> arguments) {
        if (arguments.isEmpty() || !arguments.getFirst().equals("mcp")) {
            return Optional.empty();
        }
        var flags = new ArrayList<>(arguments.subList(1, arguments.size()));
        int at = flags.indexOf("--shared");
        // Taking it out from between a flag and a word would make that word the flag's value.
        boolean shared = at >= 0 && (at == flags.size() - 1 || flags.get(at + 1).startsWith("--"));
        if (shared) {
            flags.remove(at);
        }
        return CallerLimits.recognise(flags).map(limits -> new StdioMcp(limits, shared));
    }

    /** Returns the exit code. */
    public int run(Terminal terminal) {
        var host = new ParentProcessWatch();
        // The time keeps a later process with the same id from inheriting this one's sessions.
        String id = "mcp-" + ProcessHandle.current().pid() + "-" + Long.toString(System.currentTimeMillis(), 36);
        try {
            Caller caller = limits.on(terminal.caller(id));
            if (shared) {
                var relay = new RelayClient(
                        Installation.connector(terminal.environment()),
                        caller.over(Caller.Attachment.RELAYED),
                        terminal.out());
                relay.notices().forEach(terminal::warn);
                host.await(relay.start(terminal.in()));
            } else {
                serve(caller, terminal, host);
            }
            return 0;
        } catch (Failure failure) {
            return terminal.report(failure);
        }
    }

    private static void serve(Caller caller, Terminal terminal, ParentProcessWatch host) {
        try (AssembledProduct product = AssembledProduct.forProcess()) {
            ToolConnection connection = product.toolbox().connect(caller);
            connection.catalogue().notices().forEach(terminal::warn);
            var session = McpSession.followingRoots(connection, Installation.version());
            host.await(new McpStdioTransport(session, terminal.in(), terminal.out()).start());
        }
    }
}
