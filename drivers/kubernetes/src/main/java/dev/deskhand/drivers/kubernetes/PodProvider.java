package dev.deskhand.drivers.kubernetes;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.remote.guest.Guest;
import dev.deskhand.drivers.remote.guest.GuestProvider;
import dev.deskhand.drivers.remote.guest.GuestSpec;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodList;
import io.fabric8.kubernetes.client.KubernetesClientTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a pod for each session. One whose owner is gone ends itself, and any Deskhand then deletes what is left. */
public final class PodProvider implements GuestProvider {

    /** Long enough for a node that is being added to be on its way, and short enough to be of use as an answer. */
    private static final Duration TIME_TO_SCHEDULE = Duration.ofSeconds(30);

    private final KubernetesNamespace cluster;

    public PodProvider(@Nullable String context, String namespace, Environment environment) {
        cluster = new KubernetesNamespace(context, namespace, environment);
    }

    @Override
    public Guest start(String name, GuestSpec spec, Map<String, String> variables, Deadline deadline) {
        var pod = new PodGuest(cluster, name);
        CompletableFuture<?> created = cluster.begin(
                "creating the pod",
                pods -> pods.resource(PodManifest.of(name, spec, variables)).create());
        try {
            deadline.await(created, "creating the pod");
            awaitRunning(pod, spec, deadline);
            if (!spec.network()) {
                PodNetworkIsolation.impose(pod, spec.settings().kubernetesProbe(), deadline);
            }
            return pod;
        } catch (Failure failure) {
            // At once, unless we gave up while the cluster was still creating it.
            var _ = created.thenRun(pod::remove);
            throw failure;
        }
    }

    @Override
    public Guest named(String name) {
        return new PodGuest(cluster, name);
    }

    @Override
    public void collect(Deadline deadline) {
        // Its owner would have given it up by now, and it cannot end itself before it has started.
        Instant longAgo = Instant.now().minus(Duration.ofMinutes(15));
        Stream<Pod> stuck = inPhase("Pending", deadline)
                .filter(pod ->
                        Instant.parse(pod.getMetadata().getCreationTimestamp()).isBefore(longAgo));
        Stream.of(inPhase("Succeeded", deadline), inPhase("Failed", deadline), stuck)
                .flatMap(pods -> pods)
                .forEach(pod -> named(pod.getMetadata().getName()).remove());
    }

    @Override
    public String check(Deadline deadline) {
        PodList found = cluster.ask(
                "listing pods",
                deadline,
                pods -> pods.withLabel(GuestSpec.LABEL).list());
        return cluster.describe() + " answers, and has " + found.getItems().size() + " desktops";
    }

    @Override
    public void close() {
        cluster.close();
    }

    private Stream<Pod> inPhase(String phase, Deadline deadline) {
        PodList found = cluster.ask(
                "listing pods",
                deadline,
                pods -> pods.withLabel(GuestSpec.LABEL)
                        .withField("status.phase", phase)
                        .list());
        return found.getItems().stream();
    }

    private void awaitRunning(PodGuest pod, GuestSpec spec, Deadline deadline) {
        Deadline scheduling = Deadline.after(TIME_TO_SCHEDULE);
        Predicate<Pod> settled = seen -> new PodState(seen).isRunning()
                || new PodState(seen).startFailure(spec).isPresent();
        while (true) {
            PodState state = cluster.ask("starting the pod", deadline, pods -> {
                try {
                    return new PodState(pods.withName(pod.name()).waitUntilCondition(settled, 10, TimeUnit.SECONDS));
                } catch (KubernetesClientTimeoutException _) {
                    return new PodState(pods.withName(pod.name()).get());
                }
            });
            Optional<Failure> failure = state.startFailure(spec);
            if (failure.isPresent()) {
                throw failure.get();
            } else if (state.isRunning()) {
                return;
            } else if (scheduling.expired() && state.unscheduled().isPresent()) {
                throw new Failure(
                        Code.QUOTA_EXCEEDED,
                        "no node has room for the pod: " + state.unscheduled().get(),
                        "stop a session, or try again later");
            }
        }
    }
}
