package dev.deskhand.app.cli;

import dev.deskhand.core.caller.Homes;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.config.Trust;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import java.io.PrintStream;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(description = "Show what this workspace's configuration asks for, and ask whether to allow it.")
final class TrustCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(
            names = {"--yes", "-y"},
            description = "Trust it without asking.")
    private boolean yes;

    @Option(names = "--revoke", description = "Stop trusting this workspace.")
    private boolean revoke;

    TrustCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        PrintStream out = terminal.text();
        var homes = new Homes(terminal.environment());
        var trust = new Trust(homes);
        if (revoke) {
            out.println(
                    trust.revoke(terminal.directory())
                            ? "This workspace is no longer trusted."
                            : "This workspace was not trusted.");
            return 0;
        }
        var config = new Config(terminal.directory(), homes);
        if (!config.problems().isEmpty()) {
            throw Failure.invalid(config.problems().getFirst(), "correct the file first");
        }
        ObjectNode requests = config.projectRequests();
        if (requests.isEmpty()) {
            out.println("This workspace asks for nothing that needs trust.");
            return 0;
        }
        out.println(terminal.directory().resolve(".deskhand/config.json") + " asks for:");
        // Line by line through oneLine, so that the file cannot hide part of itself behind terminal escapes.
        requests.toPrettyString().lines().forEach(line -> out.println(Texts.oneLine(line)));
        if (!yes
                && !config.projectTrusted()
                && !terminal.confirms("Any command named there will run as you. Trust it?")) {
            out.println("Not trusted.");
            return 1;
        }
        trust.grant(terminal.directory(), requests);
        out.println("Trusted, until that configuration changes.");
        return 0;
    }
}
