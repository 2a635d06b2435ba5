package dev.deskhand.app.cli;

import dev.deskhand.app.install.Change;
import dev.deskhand.app.install.Host;
import dev.deskhand.app.install.HostFile;
import dev.deskhand.app.runtime.Installation;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Add Deskhand to an agent host's configuration, and show the change.")
final class InstallCommand implements Callable<Integer> {
    static final class HostNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(Host.values()).map(Host::toString).iterator();
        }
    }

    private final Terminal terminal;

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

    InstallCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Host host = Host.named(name);
        var file = new HostFile(host, terminal.environment());
        Change change = remove ? file.removing() : file.installing(command(), ask);
        PrintStream out = terminal.text();
        if (change.isEmpty()) {
            out.println(file.path() + (remove ? " has no entry for Deskhand." : " is up to date."));
            return 0;
        }
        if (!dryRun) {
            file.apply(change);
        }
        out.println((dryRun ? "Would change " : "Changed ") + file.path() + ":");
        change.lines().forEach(out::println);
        if (change.approves()) {
            out.println(host.title() + " will act on " + (sandbox ? "a private" : "your real")
                    + " desktop without asking you. To be asked, add --ask.");
        }
        if (!dryRun) {
            out.println("Restart " + host.title() + " for it to take effect.");
        }
        return 0;
    }

    private List<String> command() {
        var command = new ArrayList<>(Installation.command("mcp", "--shared"));
        if (sandbox) {
            command.add("--sandbox");
        }
        if (!tools.isBlank()) {
            command.addAll(List.of("--tools", tools));
        }
        return command;
    }
}
