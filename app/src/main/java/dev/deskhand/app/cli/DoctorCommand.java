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
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.ToolFamily;
import dev.deskhand.core.toolbox.ToolConnection;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Say what works on this machine, and how to mend the rest.")
final class DoctorCommand implements Callable<Integer> {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private final Terminal terminal;

    @Option(names = "--roles", description = "Check only the configuration, roles, hooks and notifications.")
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
        findings.add(DoctorFinding.ok(
                "Deskhand",
                Installation.version() + " on Java " + Runtime.version().feature()));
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
        PrintStream out = terminal.text();
        for (DoctorFinding finding : findings) {
            out.printf(
                    "%-8s%s: %s%n",
                    finding.level().name().toLowerCase(Locale.ROOT),
                    Texts.oneLine(finding.subject()),
                    Texts.oneLine(finding.detail()));
            if (!finding.cure().isEmpty()) {
                out.printf("%8sTo mend it: %s%n", "", Texts.oneLine(finding.cure()));
            }
        }
        return findings.stream().anyMatch(finding -> finding.level() == DoctorFinding.Level.BROKEN) ? 1 : 0;
    }

    private static List<DoctorFinding> configuration(ToolConnection connection, List<ToolFamily> families) {
        Config config = connection.config().current();
        Stream<String> invalid = families.stream()
                .flatMap(family -> family.section().stream())
                .flatMap(section -> config.gate(section).vetoes().stream());
        List<DoctorFinding> findings = Stream.concat(
                        Stream.concat(config.problems().stream(), invalid)
                                .distinct()
                                .map(problem -> new DoctorFinding(
                                        DoctorFinding.Level.BROKEN, "Configuration", problem, "correct the file")),
                        connection.catalogue().warnings().stream()
                                .map(warning -> DoctorFinding.limited("Configuration", warning, "")))
                .toList();
        Caller caller = connection.caller();
        List<String> files = Config.filesOf(caller.workspace(), caller.folders()).stream()
                .filter(Files::exists)
                .map(Path::toString)
                .toList();
        return findings.isEmpty()
                ? List.of(DoctorFinding.ok(
                        "Configuration",
                        files.isEmpty() ? "no files, so the defaults apply" : String.join(", ", files)))
                : findings;
    }

    private static List<DoctorFinding> roles(AssembledProduct product, Caller caller) {
        AgentParts parts = product.agentParts();
        List<String> tools = product.toolbox().families().stream()
                .flatMap(family -> family.tools().stream())
                .map(tool -> tool.name())
                .toList();
        return Stream.concat(
                        RoleDoctor.examine(parts.roles().of(caller), tools).stream(),
                        parts.notifier().diagnose(caller).stream())
                .toList();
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
