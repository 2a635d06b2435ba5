package dev.deskhand.app.cli;

import dev.deskhand.app.install.HostFileChange;
import dev.deskhand.app.install.HostSetup;
import dev.deskhand.app.install.InstallTarget;
import dev.deskhand.app.runtime.Installation;
import dev.deskhand.core.failure.Failure;
import java.io.PrintStream;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Add Deskhand to an agent host's configuration, and show the change.")
final class InstallCommand extends Subcommand {
    static final class HostNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(InstallTarget.values())
                    .map(InstallTarget::toString)
                    .iterator();
        }
    }

    @Parameters(
            paramLabel = "HOST",
            completionCandidates = HostNames.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    private String name = "";

    @Option(names = "--remove", description = "Take Deskhand out again.")
    private boolean remove;

    @Option(names = "--dry-run", description = "Show the change, and write nothing.")
    private boolean dryRun;

    @Option(names = "--sandbox", description = "Give the agent a private desktop, and refuse it the real one.")
    private boolean sandbox;

    @Option(
            names = "--tools",
            paramLabel = "LIST",
            description = "Names and namespaces to give it, like computer,batch.")
    private String tools = "";

    @Option(names = "--ask", description = "Have Codex ask you before each action.")
    private boolean ask;

    @Option(names = "--role", paramLabel = "ID", description = "The role whose prompt, hooks and policy apply.")
    private @Nullable String role;

    @Option(
            names = "--agent",
            paramLabel = "ID",
            description = "Only write this role as an agent that Codex can start.")
    private String agent = "";

    @Option(names = "--no-hooks", description = "Add the tools alone, over MCP, without the host's adapter or hooks.")
    private boolean noHooks;

    @Override
    public Integer call() {
        InstallTarget host = InstallTarget.named(name);
        if (!agent.isEmpty()) {
            return new CodexAgentInstaller(terminal, agent, remove, dryRun).run(host);
        } else if (role != null && role.isBlank()) {
            // As when a shell's variable is unset, which must not install an agent with no limits.
            throw Failure.invalid("the role's id is blank", "name a role, or leave it out");
        }
        var setup = new HostSetup(
                host,
                terminal.environment(),
                Installation.command(),
                role == null ? "" : role,
                tools,
                sandbox,
                !noHooks,
                ask);
        List<HostFileChange> all = remove ? setup.removing() : setup.installing();
        if (host == InstallTarget.CODEX && role != null) {
            new CodexAgentInstaller(terminal, role, remove, dryRun).run(host);
        }
        List<HostFileChange> edits =
                all.stream().filter(edit -> !edit.isEmpty()).toList();
        PrintStream out = terminal.text();
        if (edits.isEmpty()) {
            out.println(all.getFirst().file().path() + (remove ? " has no entry for Deskhand." : " is up to date."));
            return 0;
        }
        for (HostFileChange edit : edits) {
            if (!dryRun) {
                edit.apply();
            }
            out.println((dryRun ? "Would change " : "Changed ") + edit.file().path() + ":");
            edit.lines().forEach(out::println);
        }
        if (all.getFirst().approves()) {
            out.println(host.title() + " will act on " + (sandbox ? "a private" : "your real")
                    + " desktop without asking you. To be asked, add --ask.");
        }
        if (host == InstallTarget.CODEX && !remove && !noHooks) {
            out.println("Codex skips these hooks until you trust them: enter /hooks there.");
        }
        if (!dryRun) {
            out.println("Restart " + host.title() + " for it to take effect.");
        }
        return 0;
    }
}
