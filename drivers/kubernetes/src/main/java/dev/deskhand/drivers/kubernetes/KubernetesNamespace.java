package dev.deskhand.drivers.kubernetes;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodList;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pods of one namespace, asked for within deadlines and with coded failures. */
final class KubernetesNamespace implements AutoCloseable {
    private static final Path OWN_ACCOUNT = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");

    private final KubernetesClient client;
    private final String namespace;

    KubernetesNamespace(@Nullable String context, String namespace, Environment environment) {
        this.namespace = namespace;
        try {
            Config config = configure(context, environment);
            config.setRequestRetryBackoffLimit(1);
            client = new KubernetesClientBuilder()
                    .withConfig(config)
                    .withHttpClientFactory(new JdkHttpClientFactory())
                    .build();
        } catch (Failure failure) {
            throw failure;
        } catch (RuntimeException e) {
            // The library's message may quote the file, with its keys.
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "the kubeconfig cannot be used (" + e.getClass().getSimpleName() + ")",
                    "ask the user to check it with `kubectl config view`");
        }
    }

    String describe() {
        return "namespace " + namespace + " at " + client.getMasterUrl();
    }

    /** The library's calls block and cannot be cancelled, so each gets a thread that we need not wait for. */
    <T extends @Nullable Object> CompletableFuture<T> begin(
            String activity, Function<NonNamespaceOperation<Pod, PodList, PodResource>, T> call) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return call.apply(client.pods().inNamespace(namespace));
                    } catch (KubernetesClientException e) {
                        throw explain(e, activity);
                    }
                },
                Thread::startVirtualThread);
    }

    <T extends @Nullable Object> T ask(
            String activity, Deadline deadline, Function<NonNamespaceOperation<Pod, PodList, PodResource>, T> call) {
        return deadline.await(begin(activity, call), activity);
    }

    @Override
    public void close() {
        client.close();
    }

    /** From the caller's environment, which the library would not look at, or else from the account of our own pod. */
    private static Config configure(@Nullable String context, Environment environment) {
        List<File> files = environment
                .get("KUBECONFIG")
                .map(list -> Stream.of(list.split(File.pathSeparator)).map(File::new))
                .orElseGet(() -> Stream.of(new UserFolders(environment)
                        .user()
                        .resolve(".kube/config")
                        .toFile()))
                .filter(File::isFile)
                .toList();
        if (files.isEmpty()) {
            if (environment.get("KUBERNETES_SERVICE_HOST").isPresent() && Files.isDirectory(OWN_ACCOUNT)) {
                return Config.autoConfigure(null);
            }
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "there is no kubeconfig",
                    "ask the user to set KUBECONFIG, or to run Deskhand in the cluster");
        }
        Config config = Config.empty();
        KubeConfigUtils.merge(
                config,
                context,
                files.stream()
                        .map(KubeConfigUtils::parseConfig)
                        .toArray(io.fabric8.kubernetes.api.model.Config[]::new));
        if (config.getCurrentContext() == null
                || (context != null
                        && !context.equals(config.getCurrentContext().getName()))) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "the kubeconfig has no "
                            + (context == null ? "current context" : "context " + Texts.quote(context)),
                    "ask the user to correct kubernetes_context");
        }
        return config;
    }

    private Failure explain(KubernetesClientException e, String activity) {
        if (e.getStatus() == null && e.getCode() <= 0) {
            return new Failure(
                    Code.REMOTE_UNREACHABLE,
                    "cannot reach the cluster at " + client.getMasterUrl() + " while " + activity,
                    "check the connection, then try again",
                    e);
        }
        String said =
                e.getStatus() == null ? "HTTP " + e.getCode() : e.getStatus().getMessage();
        String words = Texts.oneLine(Texts.cut(String.valueOf(said), 400));
        if (words.contains("exceeded quota")) {
            return new Failure(
                    Code.QUOTA_EXCEEDED,
                    "the namespace is full: " + words,
                    "stop a session, or ask the user to raise the quota",
                    e);
        }
        boolean denied = e.getCode() == 401 || (e.getCode() == 403 && words.contains("cannot "));
        return new Failure(
                denied ? Code.PERMISSION_DENIED : Code.SANDBOX_FAILED,
                "the cluster refused while " + activity + ": " + words,
                "ask the user to check the settings against deploy/",
                e);
    }
}
