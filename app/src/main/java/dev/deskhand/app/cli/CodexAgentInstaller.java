package dev.deskhand.app.cli;

import dev.deskhand.agent.role.RoleRegistry;
import dev.deskhand.app.install.InstallTarget;
import dev.deskhand.codex.identity.CodexAgentFile;
import dev.deskhand.core.failure.Failure;
import java.io.PrintStream;

/** {@code deskhand install codex --agent ID}, and part of {@code --role ID}: writes or removes the agent file of one role. */
record CodexAgentInstaller(Terminal terminal, String id, boolean remove, boolean dryRun) {
    int run(InstallTarget host) {
        if (host != InstallTarget.CODEX) {
            throw Failure.invalid("only Codex takes a role as an agent of its own", "use --role for other hosts");
        }
        CodexAgentFile file = CodexAgentFile.of(id, terminal.environment());
        String before = file.read();
        String after = remove
                ? ""
                : CodexAgentFile.textOf(new RoleRegistry()
                        .fresh(terminal.directory(), terminal.environment())
                        .require(id));
        PrintStream out = terminal.text();
        if (after.equals(before)) {
            out.println(file.path() + (remove ? " does not exist." : " is up to date."));
        } else if (dryRun) {
            out.println((remove ? "Would remove " : "Would write ") + file.path() + ".");
        } else {
            file.write(after);
            out.println((remove ? "Removed " : "Wrote ") + file.path() + ".");
            out.println(
                    remove
                            ? "Restart Codex for it to take effect."
                            : "After a restart, Codex can start the agent " + CodexAgentFile.agentName(id) + ".");
        }
        return 0;
    }
}
