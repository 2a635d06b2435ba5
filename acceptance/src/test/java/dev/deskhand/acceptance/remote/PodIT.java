package dev.deskhand.acceptance.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.ContainerTestbed;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.ToolReply;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class PodIT extends GuestScenarios {
    private static final String WITNESS = ContainerTestbed.NODE + ":7777";

    @Override
    ContainerTestbed startLab() {
        ContainerTestbed cluster = ContainerTestbed.cluster();
        cluster.inside("socat", "-u", "TCP-LISTEN:7777,fork,bind=" + ContainerTestbed.NODE, "/dev/null");
        return cluster;
    }

    @Override
    void destroy(String guest) {
        testbed.kubectl("delete", "pod", guest, "--now", "--ignore-not-found");
    }

    @Override
    boolean hasEnded(String guest) {
        return testbed.kubectl("get", "pod", guest, "-o", "jsonpath={.status.phase}")
                .equals("Succeeded");
    }

    @Test
    void aFullQuotaIsSaid() {
        McpProcess agent = agent();
        setQuota(0);
        try {
            assertThat(agent.call("computer_start", "{image: 'desktop'}")
                            .failedWith("quota_exceeded")
                            .text())
                    .contains("limited: pods=0");
        } finally {
            setQuota(100);
        }
    }

    @Test
    void anotherNamespaceOrAnUnknownRuntimeClassIsRefused() {
        agent("kubernetes_namespace: default")
                .call("computer_start", "{image: 'desktop'}")
                .failedWith("permission_denied");
        assertThat(agent("sandbox_runtime: kata")
                        .call("computer_start", "{image: 'desktop'}")
                        .failedWith("sandbox_failed")
                        .text())
                .contains("RuntimeClass", "kata");
    }

    @Test
    void offlineIsRefusedWhereItIsNotEnforcedOrCannotBeProved() {
        assertThat(agent("kubernetes_probe: " + WITNESS)
                        .call("computer_start", "{image: 'desktop', network: false}")
                        .failedWith("not_supported")
                        .text())
                .contains("does not cut the pod off");
        assertThat(agent("kubernetes_probe: " + ContainerTestbed.NODE + ":7778")
                        .call("computer_start", "{image: 'desktop', network: false}")
                        .failedWith("not_supported")
                        .text())
                .contains("no telling");
    }

    /** The lab's network plug-in enforces nothing, so the test plays one: it drops the traffic of the pods that the policy selects. */
    @Test
    void offlineIsGrantedOnceThePodIsReallyCutOff() {
        McpProcess agent = agent("kubernetes_probe: " + WITNESS);
        String selector = Json.parse(testbed.kubectl("get", "networkpolicy", "offline", "-o", "json"))
                .at("/spec/podSelector/matchLabels")
                .propertyStream()
                .map(label -> label.getKey() + "=" + label.getValue().asString())
                .collect(Collectors.joining(","));
        CompletableFuture<ToolReply> starting = agent.begin("computer_start", "{image: 'desktop', network: false}");

        String address = patiently()
                .until(
                        () -> testbed.kubectl("get", "pods", "-l", selector, "-o", "jsonpath={.items[*].status.podIP}"),
                        ip -> !ip.isBlank());
        assertThat(starting).isNotDone();
        assertThat(testbed.inside("ip", "route", "add", "blackhole", address)
                        .exit()
                        .join())
                .isZero();

        starting.join().succeeded();
        agent.ok("computer_screenshot", "{}");
        agent.ok("computer_stop", "{}");
    }

    @Test
    void theRuntimesManifestIsAccepted() {
        assertThat(testbed.kubectl(
                        "apply",
                        "--dry-run=server",
                        "--warnings-as-errors",
                        "-f",
                        SourceTree.root().resolve("deploy/runtime.yaml").toString()))
                .contains("statefulset.apps/deskhand created");
    }

    private void setQuota(int pods) {
        testbed.kubectl(
                "patch",
                "resourcequota",
                "desktops",
                "-p",
                Json.write(Map.of("spec", Map.of("hard", Map.of("pods", "" + pods)))));
        testbed.kubectl(
                "wait", "resourcequota/desktops", "--for=jsonpath={.status.hard.pods}=" + pods, "--timeout=60s");
    }
}
