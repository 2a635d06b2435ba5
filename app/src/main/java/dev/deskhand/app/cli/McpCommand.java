package dev.deskhand.app.cli;

import dev.deskhand.app.product.Product;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.ToolFilter;
import dev.deskhand.core.toolbox.Connection;
import dev.deskhand.server.mcp.LineTransport;
import dev.deskhand.server.mcp.McpSession;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Serve the tools over MCP on standard input and output.")
final class McpCommand implements Callable<Integer> {

    private final Terminal terminal;

    @Option(
            names = "--tools",
            paramLabel = "LIST",
            description = "Names and namespaces to serve, like computer,batch or '*,!lsp'.")
    private String tools = "";

    @Option(names = "--sandbox", description = "Work on a private desktop, and refuse the real one.")
    private boolean sandbox;

    @Option(names = "--shared", description = "Relay to your one shared runtime, starting it if needed.")
    private boolean shared;

    McpCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        if (shared) {
            return new SharedMcp(tools, sandbox).run(terminal);
        }
        var host = new HostWatch();
        Caller caller = terminal.caller("mcp-" + ProcessHandle.current().pid())
                .limitedTo(ToolFilter.parse(tools))
                .sandboxOnly(sandbox);
        try (Product product = Product.forProcess()) {
            Connection connection = product.toolbox().connect(caller);
            connection.catalogue().notices().forEach(notice -> terminal.err().println("deskhand: " + notice));
            host.await(new LineTransport(new McpSession(connection, Product.version()), terminal.in(), terminal.out())
                    .start());
        }
        return 0;
    }
}
