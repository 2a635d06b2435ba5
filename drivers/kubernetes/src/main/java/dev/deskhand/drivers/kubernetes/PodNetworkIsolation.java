package dev.deskhand.drivers.kubernetes;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.time.Deadline;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a pod off the network, and proves it. A cluster may accept a network policy and enforce none, and an address may
 * be out of reach for other reasons. So the pod must first reach something, and then, labelled, reach it no longer.
 */
final class PodNetworkIsolation {
    private static final Duration TIME_TO_ENFORCE = Duration.ofSeconds(10);
    /** Rounds in a row, since one may fail by chance. */
    private static final int PROOFS = 3;

    private static final String DONE = "probed";

    /** Prints each of its arguments that takes a connection; with none, tries the cluster's API and name servers. */
    private static final String PROBE = """
            bracket() { case $1 in *:*) echo "[$1]" ;; *) echo "$1" ;; esac; }
            [ $# -gt 0 ] || set -- "$(bracket "$KUBERNETES_SERVICE_HOST"):$KUBERNETES_SERVICE_PORT" \\
              $(sed -n 's/^nameserver *//p' /etc/resolv.conf | while read -r server; do echo "$(bracket "$server"):53"; done)
            for target; do { socat -u /dev/null "TCP:$target,connect-timeout=1" 2>/dev/null && echo "$target"; } & done
            wait
            echo\s""" + DONE;

    private PodNetworkIsolation() {}

    static void impose(PodGuest pod, @Nullable String chosenTarget, Deadline deadline) {
        List<String> open = reached(pod, chosenTarget == null ? List.of() : List.of(chosenTarget), deadline);
        if (open.isEmpty()) {
            throw refusal(
                    "the pod reaches no test address even with its network on, so there is no telling whether it can be cut off",
                    "set kubernetes_probe to an address that pods can reach");
        }
        String patch = Json.write(Map.of("metadata", Map.of("labels", Map.of(PodManifest.NETWORK_LABEL, "off"))));
        var _ = pod.cluster()
                .ask(
                        "labelling the pod",
                        deadline,
                        pods -> pods.withName(pod.name()).patch(PatchContext.of(PatchType.JSON_MERGE), patch));
        Deadline patience = Deadline.after(TIME_TO_ENFORCE);
        int silent = 0;
        while (silent < PROOFS) {
            silent = reached(pod, open, deadline).isEmpty() ? silent + 1 : 0;
            if (silent == 0 && patience.expired()) {
                throw refusal(
                        "this cluster does not cut the pod off",
                        "apply deploy/desktops.yaml, and use a network plug-in that enforces policies");
            }
            deadline.sleep(Duration.ofMillis(200), "waiting for the network policy to take effect");
        }
    }

    private static List<String> reached(PodGuest pod, List<String> targets, Deadline deadline) {
        List<String> command = Stream.concat(Stream.of("sh", "-c", PROBE, "probe"), targets.stream())
                .toList();
        List<String> lines = pod.exec(command, deadline)
                .finish(deadline, "testing the pod's network")
                .text()
                .lines()
                .toList();
        if (lines.isEmpty() || !lines.getLast().equals(DONE)) {
            throw refusal("the test of the pod's network did not run", "use an image that is built on images/desktop");
        }
        return lines.subList(0, lines.size() - 1);
    }

    private static Failure refusal(String cause, String cure) {
        return new Failure(Code.NOT_SUPPORTED, "network: false was asked for, but " + cause, "ask the user to " + cure);
    }
}
