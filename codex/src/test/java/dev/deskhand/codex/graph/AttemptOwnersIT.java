package dev.deskhand.codex.graph;

import static dev.deskhand.testkit.TestWaits.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class AttemptOwnersIT {
    /** As in a container whose first process is not an init. */
    @Test
    void aKilledOwnerIsGoneEvenIfNobodyReapsIt() throws IOException {
        Process parent = new ProcessBuilder("/bin/sh", "-c", "sleep 300 & echo $!; exec sleep 300").start();
        try {
            long pid = Long.parseLong(parent.inputReader().readLine());
            ProcessHandle process = ProcessHandle.of(pid).orElseThrow();
            String owner = AttemptOwners.fresh(process);
            patiently().until(() -> parent.info().command().orElse("").endsWith("sleep"));
            assertThat(AttemptOwners.isAlive(owner)).isTrue();

            process.destroyForcibly();

            patiently().until(() -> !AttemptOwners.isAlive(owner));
            assertThat(ProcessHandle.of(pid)).as("its zombie").isPresent();
        } finally {
            parent.destroyForcibly();
        }
    }
}
