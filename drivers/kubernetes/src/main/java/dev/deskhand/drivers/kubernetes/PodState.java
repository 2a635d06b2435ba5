package dev.deskhand.drivers.kubernetes;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.drivers.remote.guest.GuestSpec;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a pod's status means for its session. A pod that is gone is null. */
record PodState(@Nullable Pod pod) {
    private static final Set<String> NO_IMAGE =
            Set.of("ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName");
    private static final Set<String> NO_START =
            Set.of("CreateContainerConfigError", "CreateContainerError", "RunContainerError");

    boolean isRunning() {
        return death().isEmpty() && container().map(ContainerState::getRunning).isPresent();
    }

    Optional<String> death() {
        if (pod == null || pod.getMetadata().getDeletionTimestamp() != null) {
            return Optional.of("its pod was deleted");
        }
        return container()
                .map(ContainerState::getTerminated)
                .map(end -> "its pod ended with code " + end.getExitCode() + " (" + end.getReason() + ")"
                        + saying(end.getMessage()))
                .or(() -> status().filter(
                                status -> Set.of("Failed", "Succeeded").contains(String.valueOf(status.getPhase())))
                        .map(status -> "its pod ended (" + status.getReason() + ")" + saying(status.getMessage())));
    }

    /** Why waiting for it to run is no use. */
    Optional<Failure> startFailure(GuestSpec spec) {
        var waiting = container().map(ContainerState::getWaiting).filter(state -> state.getReason() != null);
        return waiting.filter(state -> NO_IMAGE.contains(state.getReason()))
                .map(state -> spec.missingImage(String.valueOf(state.getMessage())))
                .or(() -> waiting.filter(state -> NO_START.contains(state.getReason()))
                        .map(state -> "its pod cannot start" + saying(state.getMessage()))
                        .or(this::death)
                        .map(cause -> new Failure(
                                Code.SANDBOX_FAILED,
                                "the sandbox failed: " + cause,
                                "use an image that is built on images/desktop")));
    }

    /** The scheduler's words, while no node has room. */
    Optional<String> unscheduled() {
        return status().stream()
                .flatMap(status -> status.getConditions().stream())
                .filter(condition -> "Unschedulable".equals(condition.getReason()))
                .map(condition -> Texts.oneLine(Texts.cut(String.valueOf(condition.getMessage()), 300)))
                .findFirst();
    }

    private Optional<PodStatus> status() {
        return Optional.ofNullable(pod).map(Pod::getStatus);
    }

    /** A mesh may have added containers of its own. */
    private Optional<ContainerState> container() {
        return status().stream()
                .flatMap(status -> status.getContainerStatuses().stream())
                .filter(container -> PodManifest.CONTAINER.equals(container.getName()))
                .findFirst()
                .map(ContainerStatus::getState);
    }

    private static String saying(@Nullable String message) {
        return message == null || message.isBlank() ? "" : ", saying " + Texts.quote(message.strip(), 300);
    }
}
