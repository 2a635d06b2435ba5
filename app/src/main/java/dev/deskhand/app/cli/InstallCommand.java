package dev.deskhand.app.cli;

import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleDoctor;
import dev.deskhand.app.install.HostDoctor;
import dev.deskhand.app.install.HostFileChange;
import dev.deskhand.app.install.HostSetup;
import dev.deskhand.app.install.InstallTarget;
import dev.deskhand.app.install.RoleAgentFiles;
import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.app.runtime.Installation;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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
            description = "Only write this role and its children as agents that the host can start.")
    private String agent = "";

    @Option(names = "--no-hooks", description = "Add the tools alone, over MCP, without the host's adapter or hooks.")
    private boolean noHooks;

    @Override
    public Integer call() {
        InstallTarget host = InstallTarget.named(name);
        if (!agent.isEmpty() && RoleAgentFiles.of(host, terminal.environment()).isEmpty()) {
            throw Failure.invalid("only Codex and Claude Code take a role as an agent of their own", "use --role");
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
        if (remove) {
            apply(
                    setup,
                    agent.isEmpty() ? setup.removing() : List.of(),
                    agentFiles(host, files -> files.removing(agent)));
            return 0;
        }
        try (AssembledProduct product = AssembledProduct.forProcess()) {
            install(setup, new SetupFindings(product, terminal.caller("install")));
        }
        return 0;
    }

    private void install(HostSetup setup, SetupFindings findings) {
        Optional<Role> acting = Optional.of(agent.isEmpty() ? setup.role() : agent)
                .filter(id -> !id.isEmpty())
                .map(id -> findings.roles().require(id));
        List<HostFileChange> edits = agent.isEmpty() ? setup.installing() : setup.guarding(acting.orElseThrow());
        HostDoctor before = findings.doctorOf(setup, !dryRun);
        apply(
                setup,
                edits,
                agentFiles(
                        setup.host(),
                        files -> acting.map(root -> files.installing(root, findings.tools(), before::has))
                                .orElse(List.of())));
        var said = new ArrayList<DoctorFinding>();
        acting.ifPresent(root -> {
            said.add(DoctorFinding.ok("Role " + root.id(), RoleDoctor.summary(root, findings.tools())));
            said.addAll(findings.ofRole(root));
            said.addAll(before.ofRole(root));
            if (agent.isEmpty()
                    && root.folder().startsWith(terminal.directory())
                    && !terminal.directory().equals(terminal.homes().user())) {
                said.add(DoctorFinding.limited(
                        "Role " + root.id(),
                        "it is this project's, so in any other every tool is denied",
                        "move it to " + terminal.homes().config().resolve("roles")));
            }
        });
        said.addAll(findings.doctorOf(setup, !dryRun && edits.stream().allMatch(HostFileChange::isEmpty))
                .ofHost());
        SetupFindings.print(said, terminal.text());
    }

    private List<RoleAgentFiles.Change> agentFiles(
            InstallTarget host, Function<RoleAgentFiles, List<RoleAgentFiles.Change>> changes) {
        return RoleAgentFiles.of(host, terminal.environment()).map(changes).orElse(List.of());
    }

    private void apply(HostSetup setup, List<HostFileChange> all, List<RoleAgentFiles.Change> agents) {
        PrintStream out = terminal.text();
        InstallTarget host = setup.host();
        boolean changed = false;
        for (RoleAgentFiles.Change file : agents) {
            if (file.before().equals(file.after())) {
                out.println(file.path() + " is up to date.");
                continue;
            } else if (!dryRun) {
                file.apply();
            }
            changed = true;
            boolean goes = file.after().isEmpty();
            out.println((dryRun ? goes ? "Would remove " : "Would write " : goes ? "Removed " : "Wrote ") + file.path()
                    + ".");
        }
        List<HostFileChange> edits =
                all.stream().filter(edit -> !edit.isEmpty()).toList();
        for (HostFileChange edit : edits) {
            if (!dryRun) {
                edit.apply();
            }
            out.println((dryRun ? "Would change " : "Changed ") + edit.file().path() + ":");
            edit.lines().forEach(out::println);
        }
        if (!edits.isEmpty()) {
            if (all.getFirst().approves()) {
                out.println(host.title() + " will act on " + (sandbox ? "a private" : "your real")
                        + " desktop without asking you. To be asked, add --ask.");
            }
            if (host == InstallTarget.CODEX && !remove && !noHooks) {
                out.println("Codex skips these hooks until you trust them: enter /hooks there.");
            }
        } else if (agent.isEmpty()) {
            out.println(all.getFirst().file().path() + (remove ? " has no entry for Deskhand." : " is up to date."));
        } else if (agents.isEmpty()) {
            out.println(host.title() + " has no agent for that role.");
        }
        if (!dryRun && (changed || !edits.isEmpty())) {
            out.println("Restart " + host.title() + " for it to take effect.");
        }
    }
}
