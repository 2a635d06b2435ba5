package dev.deskhand.drivers.kubernetes;

import dev.deskhand.desktop.session.GuestSettings;
import dev.deskhand.drivers.remote.guest.GuestSpec;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.Map;

/** The pod of one session. It meets the "restricted" Pod Security Standard, and has no way to the cluster's API. */
final class PodManifest {
    static final String CONTAINER = "desktop";

    /** The policies under deploy/ cut off the pods that have this label with the value "off". */
    static final String NETWORK_LABEL = "deskhand.dev/network";

    private static final String FIXED =
            """
            apiVersion: v1
            kind: Pod
            metadata: {labels: {%1$s: "true", %2$s: "on"}}
            spec:
              restartPolicy: Never
              hostname: sandbox
              terminationGracePeriodSeconds: 1
              automountServiceAccountToken: false
              enableServiceLinks: false
              securityContext: {runAsNonRoot: true, runAsUser: %3$s, runAsGroup: %3$s, seccompProfile: {type: RuntimeDefault}}
              volumes:
                - {name: home, emptyDir: {sizeLimit: 4Gi}}
                - {name: tmp, emptyDir: {sizeLimit: 2Gi}}
                - {name: shm, emptyDir: {medium: Memory, sizeLimit: 512Mi}}
              containers:
                - name: %4$s
                  terminationMessagePolicy: FallbackToLogsOnError
                  resources: {}
                  volumeMounts: [{name: home, mountPath: %5$s}, {name: tmp, mountPath: /tmp}, {name: shm, mountPath: /dev/shm}]
                  securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
            """.formatted(GuestSpec.LABEL, NETWORK_LABEL, GuestSpec.USER, CONTAINER, GuestSpec.HOME);

    private PodManifest() {}

    static Pod of(String name, GuestSpec spec, Map<String, String> variables) {
        GuestSettings settings = spec.settings();
        Pod pod = new KubernetesSerialization().unmarshal(FIXED, Pod.class);
        pod.getMetadata().setName(name);
        pod.getSpec().setRuntimeClassName(settings.sandboxRuntime());
        Container desktop = pod.getSpec().getContainers().getFirst();
        desktop.setImage(spec.image());
        desktop.setImagePullPolicy(spec.image().startsWith("localhost/") ? "Never" : "IfNotPresent");
        variables.forEach((variable, value) -> desktop.getEnv().add(new EnvVar(variable, value, null)));
        var memory = new Quantity(settings.sandboxMemoryMb() + "Mi");
        int reserved = Math.min(settings.kubernetesCpuRequest(), 1000 * settings.sandboxCpus());
        desktop.getResources().setLimits(Map.of("memory", memory, "cpu", new Quantity("" + settings.sandboxCpus())));
        desktop.getResources().setRequests(Map.of("memory", memory, "cpu", new Quantity(reserved + "m")));
        return pod;
    }
}
