package dev.deskhand.app.cli;

import dev.deskhand.agent.dispatch.HookConfigFiles;
import dev.deskhand.agent.notification.Notifier;
import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.agent.role.TrustRequest;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.config.WorkspaceTrust;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.Texts;
import dev.deskhand.lsp.catalogue.ProjectPrograms;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(description = "Show what this workspace's configuration and roles ask for, and ask whether to allow it.")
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
        UserFolders homes = terminal.homes();
        var trust = new WorkspaceTrust(homes);
        if (revoke) {
            boolean was = trust.revoke(terminal.directory());
            out.println(was ? "This workspace is no longer trusted." : "This workspace was not trusted.");
            return 0;
        }
        var config = new Config(terminal.directory(), homes);
        if (!config.problems().isEmpty()) {
            throw Failure.invalid(config.problems().getFirst(), "correct the file first");
        }
        ObjectNode settings = config.projectRequests();
        List<TrustRequest> parts = otherRequests();
        if (settings.isEmpty() && parts.isEmpty()) {
            out.println("This workspace asks for nothing that needs trust.");
            return 0;
        }
        if (!settings.isEmpty()) {
            show(terminal.directory().resolve(".deskhand/config.json"), settings, config.projectTrusted());
        }
        parts.forEach(part -> show(part.part(), part.asks(), part.granted()));
        boolean trusted = config.projectTrusted() && parts.stream().allMatch(TrustRequest::granted);
        if (!yes && !trusted && !terminal.confirms("Any command or module named there will run as you. Trust it?")) {
            out.println("Not trusted.");
            return 1;
        }
        trust.grant(terminal.directory(), null, settings);
        parts.forEach(part -> part.grant(trust));
        out.println("Trusted, until that configuration changes.");
        return 0;
    }

    private List<TrustRequest> otherRequests() {
        Caller caller = terminal.caller("trust");
        var all = new ArrayList<>(new RoleRegistry().of(caller).requests());
        Notifier.trustRequest(caller).ifPresent(all::add);
        HookConfigFiles.trustRequest(caller).ifPresent(all::add);
        Path root = WorkspacePath.real(caller.workspace());
        if (new ProjectPrograms(caller, root).wantTrust()) {
            all.add(TrustRequest.of(root, ProjectPrograms.part(root), ProjectPrograms.asks(), caller.folders()));
        }
        return all;
    }

    private void show(Path asker, JsonNode asks, boolean granted) {
        // Line by line through oneLine, so that the file cannot hide part of itself behind terminal escapes.
        terminal.text().println(Texts.oneLine(asker + (granted ? " already has:" : " asks for:")));
        asks.toPrettyString().lines().map(Texts::oneLine).forEach(terminal.text()::println);
    }
}
