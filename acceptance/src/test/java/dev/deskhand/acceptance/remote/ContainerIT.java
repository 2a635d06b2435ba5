package dev.deskhand.acceptance.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.Lab;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.Scratch;
import org.junit.jupiter.api.Test;

class ContainerIT extends GuestScenarios {
    @Override
    Lab startLab() {
        return Lab.podman();
    }

    @Override
    void destroy(String guest) {
        lab.podman("rm", "--force", "--ignore", "--time", "0", guest);
    }

    @Override
    boolean hasEnded(String guest) {
        return lab.podman("inspect", "--format", "{{.State.Status}}", guest)
                .strip()
                .equals("exited");
    }

    @Test
    void anOfflineContainerHasOnlyLoopbackAndTheLimitsThatWereSet() {
        McpProcess agent = agent("sandbox_memory_mb: 700", "sandbox_cpus: 1");
        String guest = start(agent, "network: false");

        assertThat(Scratch.firstLine(lab.exec(guest, "sh", "-c", "echo $(sed -n 's/:.*//p' /proc/net/dev)")))
                .isEqualTo("lo");
        assertThat(lab.podman("inspect", "--format", "{{.HostConfig.Memory}} {{.HostConfig.NanoCpus}}", guest)
                        .strip())
                .isEqualTo((700 << 20) + " 1000000000");
        agent.ok("computer_stop", "{}");
    }
}
