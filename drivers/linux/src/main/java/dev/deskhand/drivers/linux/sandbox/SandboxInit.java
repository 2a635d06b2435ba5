package dev.deskhand.drivers.linux.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.rpc.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The host's side of the talk with a sandbox's first process, {@code init.bash}. */
final class SandboxInit {
    private static final int MAX_LINE = 200;

    /** A program inside, by the sandbox's own process id, and its end. */
    record Job(String id, CompletableFuture<Long> pid, CompletableFuture<JobEnd> exit) {}

    record JobEnd(int code, boolean leftNothing) {}

    /** A part has ended, and the desktop with it. */
    record Ending(String part, int code) {}

    final CompletableFuture<ChildProcess> spawned = new CompletableFuture<>();
    final CompletableFuture<Boolean> entered = new CompletableFuture<>();
    final CompletableFuture<Boolean> serving = new CompletableFuture<>();
    final CompletableFuture<Boolean> ready = new CompletableFuture<>();
    final CompletableFuture<Boolean> accessible = new CompletableFuture<>();
    final CompletableFuture<Ending> ending = new CompletableFuture<>();

    private final Map<String, Job> jobs = new ConcurrentHashMap<>();
    private final AtomicInteger jobCount = new AtomicInteger();
    private volatile String step = "bubblewrap";

    /** The kernel ends a sandbox when the thread that started it ends, so that is the thread that listens to it. */
    void start(ChildProcesses children, List<String> command) {
        Thread.ofPlatform().daemon().name("sandbox").start(() -> {
            try {
                ChildProcess child = children.start(command, Path.of("/"), new Environment(Map.of()));
                spawned.complete(child);
                listen(child.output());
                ending.complete(new Ending("bubblewrap", child.exit().join()));
            } catch (IOException | RuntimeException e) {
                spawned.completeExceptionally(new Failure(
                        Code.SANDBOX_FAILED, "cannot start bubblewrap: " + e.getMessage(), "run deskhand doctor", e));
                ending.complete(new Ending("bubblewrap", -1));
            }
            jobs.values().forEach(job -> job.exit().complete(new JobEnd(128 + 9, true)));
        });
    }

    /** The part that is starting. */
    String step() {
        return step;
    }

    Job run(List<String> command) {
        var job = new Job(
                Integer.toString(jobCount.incrementAndGet()), new CompletableFuture<>(), new CompletableFuture<>());
        jobs.put(job.id(), job);
        byte[] request = (job.id() + "\0" + command.size() + "\0" + String.join("\0", command) + "\0").getBytes(UTF_8);
        // A full pipe would hold the caller past its deadline.
        Thread.ofPlatform().daemon().name("sandbox-launch").start(() -> write(request));
        return job;
    }

    private synchronized void write(byte[] request) {
        try {
            spawned.join().input().write(request);
            spawned.join().input().flush();
        } catch (IOException _) {
            // The sandbox has ended, which those who wait are told.
        }
    }

    private void listen(InputStream reports) {
        var lines = new LineReader(reports, MAX_LINE);
        try {
            for (var next = lines.next(); next.isPresent(); next = lines.next()) {
                if (next.get() instanceof LineReader.Line.Text(String line)) {
                    hear(line.split(" ", -1));
                }
            }
        } catch (IOException _) {
            // The pipe closes under the reader when the sandbox ends.
        }
    }

    private void hear(String[] words) {
        String subject = words.length > 1 && words[1].matches("[\\w-]+") ? words[1] : "";
        int number = words.length > 2 && words[2].matches("\\d{1,9}") ? Integer.parseInt(words[2]) : 0;
        switch (words[0]) {
            case "step" -> {
                step = subject;
                (subject.equals("Xvfb") ? entered : serving).complete(true);
            }
            case "ready" -> ready.complete(true);
            case "accessible" -> accessible.complete(true);
            case "started" -> Optional.ofNullable(jobs.get(subject)).ifPresent(job -> job.pid.complete((long) number));
            case "ended" -> {
                Job job = jobs.remove(subject);
                if (job != null) {
                    job.exit().complete(new JobEnd(number, words[words.length - 1].equals("alone")));
                } else {
                    ending.complete(new Ending(subject, number));
                }
            }
            default -> {}
        }
    }
}
