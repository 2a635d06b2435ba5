package dev.deskhand.drivers.linux.sandbox;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Gives a sandbox's network namespace a way out through slirp4netns, with the host's loopback closed. */
final class SandboxNetwork {
    private SandboxNetwork() {}

    static ChildProcess connect(Path slirp, ProcessHandle init, ChildProcesses children, Deadline deadline) {
        Path namespace = Path.of("/proc/" + init.pid() + "/ns/net");
        // Bubblewrap nests two user namespaces, and only the outer one may configure the network.
        try (FileDescriptorHandle owner = FileDescriptorHandle.ownerOfNamespace(namespace)) {
            ChildProcess child = children.start(
                    reportingOnOutput(
                            slirp.toString(),
                            "--configure",
                            "--mtu=65520",
                            "--disable-host-loopback",
                            "--enable-seccomp",
                            "--ready-fd=3",
                            "--netns-type=path",
                            "--userns-path=" + owner.path(),
                            namespace.toString(),
                            "tap0"),
                    Path.of("/"),
                    new Environment(Map.of()));
            try {
                awaitReady(child, deadline);
                return child;
            } catch (RuntimeException e) {
                child.close();
                throw e;
            }
        } catch (IOException e) {
            throw failed(String.valueOf(e.getMessage()));
        }
    }

    /** Java cannot hand a child a fourth descriptor, so a shell moves standard output there. */
    private static List<String> reportingOnOutput(String... command) {
        return Stream.concat(Stream.of("/bin/sh", "-c", "exec \"$@\" 3>&1 >/dev/null", "sh"), Stream.of(command))
                .toList();
    }

    private static void awaitReady(ChildProcess child, Deadline deadline) {
        var ready = new CompletableFuture<Boolean>();
        Thread.ofPlatform().daemon().name("sandbox-network").start(() -> {
            try {
                ready.complete(child.output().read() == '1');
            } catch (IOException _) {
                ready.complete(false);
            }
        });
        if (!deadline.completes(ready)) {
            throw failed("it did not become ready");
        }
        if (!ready.join()) {
            var _ = deadline.completes(child.exit());
            throw failed(child.lastErrors(3));
        }
    }

    private static Failure failed(String why) {
        return new Failure(
                Code.SANDBOX_FAILED,
                "the sandbox failed at the step slirp4netns: " + why,
                "run deskhand doctor, or start the sandbox with network false");
    }
}
