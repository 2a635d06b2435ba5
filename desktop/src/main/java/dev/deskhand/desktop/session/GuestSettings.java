package dev.deskhand.desktop.session;

import dev.deskhand.core.schema.Arg;
import org.jspecify.annotations.Nullable;

/** How containers and pods are run. */
public record GuestSettings(
        @Arg(
                value = "What the image name \"desktop\" means to containers and pods",
                orElse = "localhost/deskhand-desktop:latest")
        String desktopImage,

        @Arg(value = "Memory of a container or pod", min = 128, max = 1 << 20, orElse = "2048")
        int sandboxMemoryMb,

        @Arg(value = "Most cores that a container or pod uses", min = 1, max = 1024, orElse = "2")
        int sandboxCpus,

        @Arg(
                value = "Containers or pods that are kept started, for sessions to take",
                min = 0,
                max = 1000,
                orElse = "0")
        int sandboxPool,

        @Arg(
                value = "A container or pod ends itself after this long without Deskhand",
                min = 2,
                max = 604800,
                orElse = "600")
        int sandboxOrphanSecs,

        @Arg(value = "Runtime of a container, or runtime class of a pod, such as kata", min = 0, max = 253) @Nullable
        String sandboxRuntime,

        @Arg(value = "podman, docker or a path; by default the first that is installed", min = 0) @Nullable
        String containerEngine,

        @Arg(value = "Context in the kubeconfig; by default the current one", min = 0) @Nullable
        String kubernetesContext,

        @Arg(value = "Namespace of the pods", max = 63, orElse = "deskhand-desktops")
        String kubernetesNamespace,

        @Arg(value = "Thousandths of a core reserved for a pod", min = 1, max = 1024000, orElse = "100")
        int kubernetesCpuRequest,

        @Arg(
                value = "HOST:PORT that pods reach until they are cut off; by default the cluster's API and DNS",
                min = 0,
                max = 300)
        @Nullable
        String kubernetesProbe) {}
