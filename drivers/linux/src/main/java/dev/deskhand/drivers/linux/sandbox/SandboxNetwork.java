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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Gives a sandbox's network namespace a way out through slirp4netns, with the host's loopback closed. */
final class SandboxNetwork {
    private SandboxNetwork() {}

    static ChildProcess connect(Path slirp, ProcessHandle init, ChildProcesses children, Deadline deadline) {
        Path namespace = Path.of("/proc/" + init.pid() + "/ns/net");
        // Bubblewrap nests two user namespaces, and only the outer one may configure the network.
        try (FileDescriptorHandle owner = FileDescriptorHandle.ownerOfNamespace(namespace)) {
            // Java cannot hand a child a fourth descriptor, so a shell moves standard output there.
            var command = new ArrayList<>(List.of("/bin/sh", "-c", "exec \"$@\" 3>&1 >/dev/null", "sh"));
            command.addAll(List.of(slirp.toString(), "--configure", "--mtu=65520", "--ready-fd=3"));
            command.addAll(List.of("--disable-host-loopback", "--enable-seccomp"));
            command.addAll(List.of("--netns-type=path", "--userns-path=" + owner.path(), namespace.toString(), "tap0"));
            ChildProcess child = children.start(command, Path.of("/"), new Environment(Map.of()));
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
