package dev.deskhand.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Real podman, or a real one-node Kubernetes cluster, with the real desktop image, in namespaces of its own. It needs root. */
public final class ContainerTestbed implements AutoCloseable {
    public static final String NAMESPACE = "deskhand-desktops";

    /** The node's address, which pods can reach. */
    public static final String NODE = "10.200.0.1";

    private static final Path CACHE =
            Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache"), "deskhand");

    private static final Lazy<Boolean> IMAGE = new Lazy<>(() -> {
        try (var builder = new ScratchUser()) {
            // With the user's own environment, since apt and Maven may need its proxy settings.
            builder.run(
                    new Environment(System.getenv()),
                    "bash",
                    script(builder),
                    "image",
                    builder.root().toString(),
                    CACHE.toString(),
                    SourceTree.root().toString());
            return true;
        }
    });

    private final ScratchUser own = new ScratchUser();
    private final Environment tools = own.environment().with("PATH", System.getenv("PATH") + ":/usr/sbin:/sbin");
    private final boolean cluster;
    private final ChildProcess holder;

    private ContainerTestbed(String kind) {
        var _ = IMAGE.get();
        cluster = kind.equals("cluster");
        holder = own.start(tools, "bash", script(own), kind, own.root().toString(), CACHE.toString());
        assertThat(ScratchUser.firstLine(holder)).isEqualTo("ready");
    }

    public static ContainerTestbed podman() {
        return new ContainerTestbed("podman");
    }

    /** With deploy/desktops.yaml applied. Users get the rights of its service account and no more. */
    public static ContainerTestbed cluster() {
        var testbed = new ContainerTestbed("cluster");
        testbed.kubectl(
                "apply", "-f", SourceTree.root().resolve("deploy/desktops.yaml").toString());
        testbed.kubectl("wait", "--for=create", "serviceaccount/default", "--timeout=2m");
        testbed.openDoor();
        return testbed;
    }

    /** Writes a user's configuration for this lab, with further lines of the {@code computer} block. */
    public void configure(ScratchUser user, String... settings) {
        String provider = cluster
                ? "sandbox_provider: kubernetes"
                : "sandbox_provider: container\n  container_engine: "
                        + own.root().resolve("podman");
        user.configure("computer:\n  " + provider + "\n  " + String.join("\n  ", settings) + "\n");
        if (cluster) {
            ScratchUser.write(
                    user.home().resolve(".kube/config"), read(own.root().resolve("user")));
        }
    }

    /** The names of the containers or pods that exist. */
    public List<String> guests() {
        return (cluster
                        ? kubectl("get", "pods", "--no-headers", "-o", "custom-columns=:metadata.name")
                        : podman("ps", "--all", "--format", "{{.Names}}"))
                .lines()
                .toList();
    }

    /** Starts a program in a guest, past Deskhand. */
    public ChildProcess exec(String guest, String... command) {
        List<String> way = cluster ? kubectlLine("exec", guest, "--") : List.of(own.root() + "/podman", "exec", guest);
        return own.start(tools, Stream.concat(way.stream(), Stream.of(command)).toArray(String[]::new));
    }

    /** Whether something is connected to a guest's executor. */
    public boolean hasClient(String guest) {
        return exec(guest, "grep", "-Eqs", ":1F40 [0-9A-F:]+ 01", "/proc/net/tcp", "/proc/net/tcp6")
                        .exit()
                        .join()
                == 0;
    }

    /** Follows a file in a guest, and returns the growing copy. */
    public Path follow(String guest, String file) {
        Path copy = own.root().resolve("followed" + System.nanoTime());
        ChildProcess tail = exec(guest, "tail", "-n", "+1", "-s", "0.05", "-F", file);
        Thread.ofPlatform().daemon().start(() -> {
            try {
                Files.copy(tail.output(), copy);
            } catch (IOException _) {
                // The lab has closed.
            }
        });
        return copy;
    }

    public String podman(String... arguments) {
        return own.run(
                tools,
                Stream.concat(Stream.of(own.root() + "/podman"), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    /** As the cluster's administrator; the desktops' namespace is the default. */
    public String kubectl(String... arguments) {
        return own.run(tools, kubectlLine(arguments).toArray(String[]::new));
    }

    /** Starts a program on the lab's own network. */
    public ChildProcess inside(String... command) {
        return own.start(
                tools,
                Stream.concat(Stream.of(own.root() + "/enter"), Stream.of(command))
                        .toArray(String[]::new));
    }

    @Override
    public void close() {
        try (own) {
            if (!cluster) {
                podman("rm", "--all", "--force", "--time", "0");
            }
            holder.input().close();
            var _ = Deadline.after(Duration.ofMinutes(1)).completes(holder.exit());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<String> kubectlLine(String... arguments) {
        var line = new ArrayList<>(List.of(
                own.root() + "/enter", CACHE + "/kubernetes/bin/kubectl", "--kubeconfig", own.root() + "/admin"));
        if (!arguments[0].equals("apply") && !List.of(arguments).contains("-n")) {
            line.addAll(List.of("-n", NAMESPACE));
        }
        line.addAll(List.of(arguments));
        return line;
    }

    /** Brings the API server, and only that, to this machine's loopback. */
    private void openDoor() {
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        own.start(
                tools,
                "socat",
                "-b",
                "262144",
                "TCP-LISTEN:" + port + ",bind=127.0.0.1,reuseaddr,fork,nodelay,backlog=64",
                "UNIX-CONNECT:" + own.root().resolve("api"));
        ScratchUser.write(own.root().resolve("user"), """
                apiVersion: v1
                kind: Config
                current-context: lab
                clusters: [{name: lab, cluster: {server: "https://127.0.0.1:%d", certificate-authority: "%s/tls/apiserver.crt"}}]
                users: [{name: deskhand, user: {token: "%s"}}]
                contexts: [{name: lab, context: {cluster: lab, user: deskhand}}]
                """.formatted(
                        port,
                        own.root(),
                        kubectl("create", "token", "deskhand", "-n", "deskhand", "--duration=6h")
                                .strip()));
    }

    private static String script(ScratchUser scratch) {
        try (InputStream text = requireNonNull(ContainerTestbed.class.getResourceAsStream("lab.bash"))) {
            return ScratchUser.write(scratch.root().resolve("lab.bash"), new String(text.readAllBytes(), UTF_8))
                    .toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
