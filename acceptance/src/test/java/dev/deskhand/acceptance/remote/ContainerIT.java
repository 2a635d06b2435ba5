package dev.deskhand.acceptance.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.testkit.ContainerTestbed;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import org.junit.jupiter.api.Test;

class ContainerIT extends GuestScenarios {
    @Override
    ContainerTestbed startLab() {
        return ContainerTestbed.podman();
    }

    @Override
    void destroy(String guest) {
        testbed.podman("rm", "--force", "--ignore", "--time", "0", guest);
    }

    @Override
    boolean hasEnded(String guest) {
        return testbed.podman("inspect", "--format", "{{.State.Status}}", guest)
                .strip()
                .equals("exited");
    }

    @Test
    void anOfflineContainerHasOnlyLoopbackAndTheLimitsThatWereSet() {
        McpProcess agent = agent("sandbox_memory_mb: 700", "sandbox_cpus: 1");
        String guest = start(agent, "network: false");

        assertThat(ScratchUser.firstLine(testbed.exec(guest, "sh", "-c", "echo $(sed -n 's/:.*//p' /proc/net/dev)")))
                .isEqualTo("lo");
        assertThat(testbed.podman("inspect", "--format", "{{.HostConfig.Memory}} {{.HostConfig.NanoCpus}}", guest)
                        .strip())
                .isEqualTo((700 << 20) + " 1000000000");
        agent.ok("computer_stop", "{}");
    }
}
