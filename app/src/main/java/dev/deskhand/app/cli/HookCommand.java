package dev.deskhand.app.cli;

import dev.deskhand.agent.recovery.RecoveryStore;
import dev.deskhand.server.hosts.HostConnection;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Carry an agent host's events to your hooks. `deskhand install` has the host run this.",
        exitCodeOnInvalidInput = 1)
final class HookCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "HOST", description = "One of codex, claude-code, opencode, pi, dsh.")
    private String host = "";

    @Option(names = "--role", paramLabel = "ID", description = "The role whose hooks and policy apply.")
    private @Nullable String role;

    @Option(names = "--tools", paramLabel = "LIST", description = "Names and namespaces that an adapter registers.")
    private String tools = "";

    @Option(names = "--sandbox", description = "Give an adapter's sessions a private desktop.")
    private boolean sandbox;

    @Option(names = "--metrics", description = "Print the totals of recovery as JSON instead.")
    private boolean metrics;

    @Option(names = "--alone", hidden = true)
    private boolean alone;

    @Override
    public Integer call() throws IOException {
        if (metrics) {
            terminal.text()
                    .println(new RecoveryStore(terminal.homes()).metrics().toPrettyString());
            return 0;
        }
        String name = host.equals("claude") ? "claude-code" : host;
        if (!HostConnection.knows(name)) {
            terminal.err().println("Error: name one of codex, claude-code, opencode, pi and dsh.");
            return 1;
        }
        var relay = new HookRelay(name, new CallerLimits(tools, role, sandbox));
        return alone ? relay.runAlone(terminal) : relay.run(terminal);
    }
}
