package dev.deskhand.app.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Serve the tools over MCP on standard input and output.")
final class McpCommand extends Subcommand {

    @Option(
            names = "--tools",
            paramLabel = "LIST",
            description = "Names and namespaces to serve, like computer,batch or '*,!lsp'.")
    private String tools = "";

    @Option(names = "--role", paramLabel = "ID", description = "Act as this role: its prompt and its tool policy.")
    private @Nullable String role;

    @Option(names = "--sandbox", description = "Work on a private desktop, and refuse the real one.")
    private boolean sandbox;

    @Option(names = "--shared", description = "Relay to your one shared runtime, starting it if needed.")
    private boolean shared;

    @Override
    public Integer call() {
        return new StdioMcp(new CallerLimits(tools, role, sandbox), shared).run(terminal);
    }
}
