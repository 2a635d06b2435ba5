package dev.deskhand.app.cli;

import dev.deskhand.agent.dispatch.HookFamily;
import dev.deskhand.agent.role.RoleDoctor;
import dev.deskhand.app.product.AgentParts;
import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.app.runtime.Installation;
import dev.deskhand.app.selftest.SelfTest;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.ToolFamily;
import dev.deskhand.core.toolbox.ToolConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Say what works on this machine, and how to mend the rest.")
final class DoctorCommand implements Callable<Integer> {
    private static final Duration LIMIT = Duration.ofSeconds(30);
    private static final String CONFIGURATION = "Configuration";

    private final Terminal terminal;

    @Option(names = "--roles", description = "Check only the configuration, roles, hosts, hooks and notifications.")
    private boolean onlyRoles;

    @Option(names = "--self-test", description = "Instead, open a window and drive it with the real pointer and keys.")
    private boolean selfTest;

    DoctorCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Fails only for what is broken, not for what is merely missing. */
    @Override
    public Integer call() {
        var findings = new ArrayList<DoctorFinding>();
        int java = Runtime.version().feature();
        findings.add(DoctorFinding.ok("Deskhand", Installation.version() + " on Java " + java));
        try (AssembledProduct product = AssembledProduct.forProcess()) {
            ToolConnection connection = product.toolbox().connect(terminal.caller("doctor"));
            if (selfTest) {
                findings.addAll(SelfTest.run(connection, product.sessions()));
            } else {
                findings.addAll(configuration(connection, product.toolbox().families()));
                for (ToolFamily family : product.toolbox().families()) {
                    if (!onlyRoles || family instanceof HookFamily) {
                        findings.addAll(diagnose(family, connection));
                    }
                }
                findings.addAll(roles(product, connection.caller()));
            }
        }
        SetupFindings.print(findings, terminal.text());
        return findings.stream().anyMatch(finding -> finding.level() == DoctorFinding.Level.BROKEN) ? 1 : 0;
    }

    private static List<DoctorFinding> configuration(ToolConnection connection, List<ToolFamily> families) {
        Config config = connection.config().current();
        var problems = new LinkedHashSet<>(config.problems());
        for (ToolFamily family : families) {
            family.section()
                    .ifPresent(section -> problems.addAll(config.gate(section).vetoes()));
        }
        var findings = new ArrayList<DoctorFinding>();
        problems.forEach(problem -> findings.add(DoctorFinding.broken(CONFIGURATION, problem, "correct the file")));
        for (String warning : connection.catalogue().warnings()) {
            findings.add(DoctorFinding.limited(CONFIGURATION, warning, ""));
        }
        Caller caller = connection.caller();
        List<String> files = Config.filesOf(caller.workspace(), caller.folders()).stream()
                .filter(Files::exists)
                .map(Path::toString)
                .toList();
        String read = files.isEmpty() ? "no files, so the defaults apply" : String.join(", ", files);
        return findings.isEmpty() ? List.of(DoctorFinding.ok(CONFIGURATION, read)) : findings;
    }

    private static List<DoctorFinding> roles(AssembledProduct product, Caller caller) {
        AgentParts parts = product.agentParts();
        var setup = new SetupFindings(product, caller);
        var findings = new ArrayList<>(RoleDoctor.examine(setup.roles(), setup.tools()));
        findings.addAll(setup.ofHosts());
        findings.addAll(parts.notifier().diagnose(caller));
        return findings;
    }

    private static List<DoctorFinding> diagnose(ToolFamily family, ToolConnection connection) {
        String closed = connection.catalogue().closedFamilies().get(family.name());
        if (closed != null) {
            return List.of(DoctorFinding.limited(family.name() + " tools", "off, because " + closed, ""));
        }
        try {
            return family.diagnose(connection.caller(), connection.config(), Deadline.after(LIMIT));
        } catch (Failure failure) {
            return List.of(DoctorFinding.limited(family.name() + " tools", failure));
        }
    }
}
