package dev.deskhand.drivers.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.remote.guest.Guest;
import dev.deskhand.drivers.remote.guest.GuestProcess;
import io.fabric8.kubernetes.client.dsl.ExecWatch;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.LoggerFactory;

/** One pod, entered through the API server. */
record PodGuest(KubernetesNamespace cluster, String name) implements Guest {
    private static final Duration REMOVE_LIMIT = Duration.ofSeconds(10);
    private static final int KEPT_ERROR_BYTES = 1000;

    @Override
    public GuestProcess exec(List<String> command, Deadline deadline) {
        var errors = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                super.write(bytes, offset, Math.min(length, KEPT_ERROR_BYTES - count));
            }
        };
        CompletableFuture<ExecWatch> opening = cluster.begin(
                "entering the pod",
                pods -> pods.withName(name)
                        .inContainer(PodManifest.CONTAINER)
                        .withReadyWaitTimeout(0)
                        .redirectingInput(1 << 16)
                        .redirectingOutput()
                        .writingError(errors)
                        .exec(command.toArray(String[]::new)));
        ExecWatch watch;
        try {
            watch = deadline.await(opening, "entering the pod");
        } catch (Failure failure) {
            var _ = opening.thenAccept(ExecWatch::close);
            throw failure;
        }
        return new GuestProcess(
                watch.getInput(),
                endingQuietly(watch.getOutput()),
                watch.exitCode().handle((code, _) -> code == null ? -1 : code),
                () -> Texts.oneLine(errors.toString(UTF_8)),
                watch::close);
    }

    @Override
    public Optional<String> death(Deadline deadline) {
        try {
            return state(deadline).death();
        } catch (Failure _) {
            return Optional.empty();
        }
    }

    @Override
    public void remove() {
        try {
            var _ = cluster.ask(
                    "deleting the pod",
                    Deadline.after(REMOVE_LIMIT),
                    pods -> pods.withName(name).withGracePeriod(0).delete());
        } catch (Failure failure) {
            LoggerFactory.getLogger(PodGuest.class).warn("Pod {} is left to end itself: {}", name, failure.reason());
        }
    }

    /** The library throws at the end of the output of a program that failed, whose exit code says more. */
    private static InputStream endingQuietly(InputStream output) {
        return new FilterInputStream(output) {
            @Override
            public int read(byte[] bytes, int offset, int length) {
                try {
                    // The library does not expect a read of nothing, which readNBytes makes when its buffer is full.
                    return length == 0 ? 0 : in.read(bytes, offset, length);
                } catch (IOException _) {
                    return -1;
                }
            }
        };
    }

    private PodState state(Deadline deadline) {
        return cluster.ask(
                "reading the pod",
                deadline,
                pods -> new PodState(pods.withName(name).get()));
    }
}
