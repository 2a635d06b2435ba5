package dev.deskhand.app.cli;

import dev.deskhand.agent.role.Role;
import dev.deskhand.agent.role.RoleDoctor;
import dev.deskhand.agent.role.RoleSet;
import dev.deskhand.app.install.HostDoctor;
import dev.deskhand.app.install.HostSetup;
import dev.deskhand.app.install.InstallTarget;
import dev.deskhand.app.product.AssembledProduct;
import dev.deskhand.codex.appserver.CodexInstallation;
import dev.deskhand.codex.appserver.CodexSetup;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.tool.Tool;
import java.io.File;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Gathers what {@code install} and {@code doctor} say about roles and hosts. */
record SetupFindings(AssembledProduct product, Caller caller) {
    private static final Duration ASKING_CODEX = Duration.ofSeconds(30);

    RoleSet roles() {
        return product.agentParts().roles().of(caller);
    }

    List<String> tools() {
        return product.toolbox().families().stream()
                .flatMap(family -> family.tools().stream())
                .map(Tool::name)
                .toList();
    }

    /** Asking Codex has it write to its own folder, which a dry run must not. */
    HostDoctor doctorOf(HostSetup setup, boolean mayAskCodex) {
        return new HostDoctor(
                setup,
                () -> CodexInstallation.find(caller.environment(), Optional.empty())
                        .filter(_ -> mayAskCodex)
                        .flatMap(codex -> Failure.tolerating(() -> CodexSetup.ask(
                                codex, caller.workspace(), product.children(), Deadline.after(ASKING_CODEX)))));
    }

    /** The mistakes in one role's folder. */
    List<DoctorFinding> ofRole(Role role) {
        String folder = roles().rootOf(role).folder() + File.separator;
        return Stream.concat(
                        RoleDoctor.examine(roles(), tools()).stream(), product.agentParts().diagnose(caller).stream())
                .filter(finding -> finding.subject().startsWith(folder))
                .toList();
    }

    /** Of each host in which Deskhand is installed. */
    List<DoctorFinding> ofHosts() {
        var findings = new ArrayList<DoctorFinding>();
        for (InstallTarget host : InstallTarget.values()) {
            try {
                HostSetup.found(host, caller.environment()).ifPresent(setup -> findings.addAll(ofInstalled(setup)));
            } catch (Failure unreadable) {
                findings.add(DoctorFinding.limited(host.title(), unreadable));
            }
        }
        return findings;
    }

    private List<DoctorFinding> ofInstalled(HostSetup setup) {
        HostDoctor doctor = doctorOf(setup, true);
        var findings = new ArrayList<>(doctor.ofHost());
        String title = setup.host().title();
        try {
            if (!setup.role().isEmpty()) {
                findings.addAll(doctor.ofRole(roles().require(setup.role())));
            }
        } catch (Failure unknown) {
            findings.add(DoctorFinding.broken(
                    title, unknown.reason() + ", so every tool is denied here", unknown.nextStep()));
        }
        String as = setup.role().isEmpty() ? "" : " as the role " + setup.role();
        return findings.isEmpty() ? List.of(DoctorFinding.ok(title, "installed" + as)) : findings;
    }

    static void print(List<DoctorFinding> findings, PrintStream out) {
        for (DoctorFinding finding : findings) {
            String level = finding.level().name().toLowerCase(Locale.ROOT);
            out.printf("%-8s%s%n", level, Texts.oneLine(finding.subject() + ": " + finding.detail()));
            if (!finding.cure().isEmpty()) {
                out.printf("%8sTo mend it: %s%n", "", Texts.oneLine(finding.cure()));
            }
        }
    }
}
