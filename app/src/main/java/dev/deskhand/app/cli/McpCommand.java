package dev.deskhand.app.cli;

import dev.deskhand.app.product.Product;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.ToolFilter;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.toolbox.Connection;
import dev.deskhand.server.mcp.LineTransport;
import dev.deskhand.server.mcp.McpSession;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Serve the tools over MCP on standard input and output.")
final class McpCommand implements Callable<Integer> {
    private static final Duration PARENT_CHECK = Duration.ofMillis(500);

    private final Terminal terminal;

    @Option(
            names = "--tools",
            paramLabel = "LIST",
            description = "Names and namespaces to serve, like computer,batch or '*,!lsp'.")
    private String tools = "";

    @Option(names = "--sandbox", description = "Work on a private desktop, and refuse the real one.")
    private boolean sandbox;

    McpCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Optional<Long> parent = parentId();
        Caller caller = terminal.caller("mcp-" + ProcessHandle.current().pid())
                .limitedTo(ToolFilter.parse(tools))
                .sandboxOnly(sandbox);
        try (Product product = Product.forProcess()) {
            Connection connection = product.toolbox().connect(caller);
            connection.catalogue().notices().forEach(notice -> terminal.err().println("deskhand: " + notice));
            CompletableFuture<?> finished = new LineTransport(
                            new McpSession(connection, Product.version()), terminal.in(), terminal.out())
                    .start();
            // A killed host's other children can keep our input open, so its end is no sure sign.
            boolean serving = true;
            while (serving) {
                serving = !Deadline.after(PARENT_CHECK).completes(finished)
                        && parentId().equals(parent);
            }
        }
        return 0;
    }

    private static Optional<Long> parentId() {
        return ProcessHandle.current().parent().map(ProcessHandle::pid);
    }
}
