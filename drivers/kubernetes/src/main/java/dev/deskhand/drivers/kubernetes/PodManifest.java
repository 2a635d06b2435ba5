package dev.deskhand.drivers.kubernetes;

import dev.deskhand.desktop.session.GuestSettings;
import dev.deskhand.drivers.remote.guest.GuestSpec;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The pod of one session. It meets the "restricted" Pod Security Standard, and has no way to the cluster's API. */
final class PodManifest {
    static final String CONTAINER = "desktop";

    /** The policies under deploy/ cut off the pods that have this label with the value "off". */
    static final String NETWORK_LABEL = "deskhand.dev/network";

    private PodManifest() {}

    static Pod of(String name, GuestSpec blueprint, Map<String, String> variables) {
        GuestSettings settings = blueprint.settings();
        Map<String, String> folders = Map.of("home", GuestSpec.HOME, "tmp", "/tmp", "shm", "/dev/shm");
        var spec = new HashMap<String, Object>();
        spec.put("restartPolicy", "Never");
        spec.put("hostname", "sandbox");
        spec.put("terminationGracePeriodSeconds", 1);
        spec.put("automountServiceAccountToken", false);
        spec.put("enableServiceLinks", false);
        spec.put(
                "securityContext",
                Map.of(
                        "runAsNonRoot",
                        true,
                        "runAsUser",
                        GuestSpec.USER,
                        "runAsGroup",
                        GuestSpec.USER,
                        "seccompProfile",
                        Map.of("type", "RuntimeDefault")));
        spec.put(
                "volumes",
                List.of(
                        Map.of("name", "home", "emptyDir", Map.of("sizeLimit", "4Gi")),
                        Map.of("name", "tmp", "emptyDir", Map.of("sizeLimit", "2Gi")),
                        Map.of("name", "shm", "emptyDir", Map.of("medium", "Memory", "sizeLimit", "512Mi"))));
        String memory = settings.sandboxMemoryMb() + "Mi";
        int reserved = Math.min(settings.kubernetesCpuRequest(), 1000 * settings.sandboxCpus());
        spec.put(
                "containers",
                List.of(Map.of(
                        "name", CONTAINER,
                        "image", blueprint.image(),
                        "imagePullPolicy", blueprint.image().startsWith("localhost/") ? "Never" : "IfNotPresent",
                        "terminationMessagePolicy", "FallbackToLogsOnError",
                        "env", pairs(variables, "value"),
                        "volumeMounts", pairs(folders, "mountPath"),
                        "resources",
                                Map.of(
                                        "limits",
                                        Map.of("memory", memory, "cpu", "" + settings.sandboxCpus()),
                                        "requests",
                                        Map.of("memory", memory, "cpu", reserved + "m")),
                        "securityContext",
                                Map.of(
                                        "allowPrivilegeEscalation",
                                        false,
                                        "readOnlyRootFilesystem",
                                        true,
                                        "capabilities",
                                        Map.of("drop", List.of("ALL"))))));
        if (settings.sandboxRuntime() != null) {
            spec.put("runtimeClassName", settings.sandboxRuntime());
        }
        Map<String, Object> metadata =
                Map.of("name", name, "labels", Map.of(GuestSpec.LABEL, "true", NETWORK_LABEL, "on"));
        return new KubernetesSerialization()
                .convertValue(Map.of("apiVersion", "v1", "kind", "Pod", "metadata", metadata, "spec", spec), Pod.class);
    }

    private static List<Map<String, String>> pairs(Map<String, String> byName, String key) {
        return byName.entrySet().stream()
                .map(entry -> Map.of("name", entry.getKey(), key, entry.getValue()))
                .toList();
    }
}
