package dev.deskhand.app.cli;

import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.app.runtime.Installation;
import dev.deskhand.app.runtime.SharedRuntime;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.server.http.ListenerAccess;
import dev.deskhand.server.relay.RelayServer;
import dev.deskhand.server.relay.RuntimeConnector;
import dev.deskhand.server.relay.RuntimeStatus;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Run the shared runtime: MCP and REST over HTTP, and the console.",
            "Without --port it takes " + ServeCommand.DEFAULT_PORT + ", or any free port if that is taken."
        })
final class ServeCommand extends Subcommand {
    static final int DEFAULT_PORT = 7410;
    private static final Duration SUCCESSION_TIME = Duration.ofSeconds(30);

    @Mixin
    private ListenOptions listening = new ListenOptions();

    @Option(names = "--tools", paramLabel = "LIST", description = "Names and namespaces to serve to HTTP callers.")
    private String tools = "";

    @Option(names = "--role", paramLabel = "ID", description = "Hold HTTP callers to this role's tool policy.")
    private @Nullable String role;

    @Option(names = "--sandbox", description = "Refuse HTTP callers the real desktop.")
    private boolean sandbox;

    @Option(names = "--status", description = "Say whether the shared runtime is running, and where.")
    private boolean status;

    @Option(
            names = "--stop",
            description = "Stop the shared runtime. Remote, container and pod sessions wait for the next.")
    private boolean stop;

    @Option(names = "--on-demand", hidden = true)
    private boolean onDemand;

    @Override
    public Integer call() {
        RuntimeConnector connector = Installation.connector(terminal.environment());
        if (stop) {
            terminal.text().println(connector.stop() ? "Stopped." : "The shared runtime was not running.");
            return 0;
        } else if (status) {
            Optional<RuntimeStatus> running = connector.status();
            running.ifPresentOrElse(
                    this::describe, () -> terminal.text().println("The shared runtime is not running."));
            return running.isPresent() ? 0 : 3;
        }
        ListenerAccess access = listening.access(DEFAULT_PORT, terminal.environment());
        Caller plain = new CallerLimits(tools, role, sandbox).on(terminal.caller("http"));
        new RoleRegistry().requireRoleOf(plain);
        var runtime = new SharedRuntime(claim(connector), terminal.environment());
        describe(runtime.listen(plain, access, !listening.namesPort()));
        runtime.run(onDemand);
        return 0;
    }

    /** The relays' socket, once any predecessor has let go of it; nothing for a second runtime with a port of its own. */
    private Optional<RelayServer> claim(RuntimeConnector connector) {
        Deadline deadline = Deadline.after(SUCCESSION_TIME);
        while (true) {
            Optional<RelayServer> socket = RelayServer.claim(connector.files());
            if (socket.isPresent()) {
                return socket;
            }
            Optional<RuntimeStatus> other = connector.statusUnlessOlder();
            if (other.isPresent() && listening.namesPort()) {
                terminal.warn("`call` and `mcp --shared` stay with the runtime at "
                        + other.get().url());
                return Optional.empty();
            } else if (other.isPresent()) {
                throw RuntimeConnector.unavailable(
                        "is already serving at " + other.get().url(),
                        "see `deskhand serve --status`, end it with `deskhand serve --stop`, or give this one a --port");
            }
            deadline.sleep(Duration.ofMillis(50), "waiting for the previous runtime to end");
        }
    }

    private void describe(RuntimeStatus runtime) {
        PrintStream out = terminal.text();
        out.println("Deskhand is serving at " + runtime.url());
        out.println("  Console  run `deskhand console`");
        out.println("  MCP      " + runtime.url() + "/mcp");
        out.println("  Token    in " + runtime.tokenSource());
        out.println("  Process  " + runtime.pid() + ", version " + runtime.version());
    }
}
