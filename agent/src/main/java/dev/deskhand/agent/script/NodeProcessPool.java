package dev.deskhand.agent.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Digests;
import dev.deskhand.core.time.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/** The Node children of this process: one for each workspace that has modules, started on first use. */
public final class NodeProcessPool implements AutoCloseable {
    private static final List<String> SOURCES = List.of("runner.js", "module.js", "context.js");
    private static final Duration KEPT_FOR = Duration.ofMinutes(30);
    private static final Duration MATCH_LIMIT = Duration.ofMillis(500);

    private record Place(Path workspace, Path home) {}

    private final ChildProcesses children;
    private final Function<Caller, Optional<Path>> spareNode;
    private final Map<Place, NodeProcess> processes = new HashMap<>();
    private boolean closed;

    /** The spare is asked for a Node only when the caller's {@code PATH} has none. */
    public NodeProcessPool(ChildProcesses children, Function<Caller, Optional<Path>> spareNode) {
        this.children = children;
        this.spareNode = spareNode;
    }

    /** A module as it is now. The caller of this method answers for its being trusted. Nothing runs yet. */
    public UserModule module(Path file) {
        return new UserModule(this, file);
    }

    /** Whether a JavaScript regular expression matches. Fails if it is invalid or takes over half a second. */
    public boolean matches(Caller caller, String pattern, String text) {
        ObjectNode request = Json.object().put("op", "test");
        request.putObject("params").put("pattern", pattern).put("text", text);
        return processFor(caller)
                .call(request, caller, MATCH_LIMIT, new Cancellation(), UserModule.NO_HOST)
                .asBoolean(false);
    }

    /** Gives every module a moment to dispose of what it holds. */
    @Override
    public synchronized void close() {
        closed = true;
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            processes.values().forEach(process -> threads.execute(process::close));
        }
        processes.clear();
    }

    synchronized NodeProcess processFor(Caller caller) {
        if (closed) {
            throw new Failure(Code.CANCELLED, "Deskhand is stopping", "try again once it runs");
        }
        var place = new Place(caller.workspace(), caller.folders().run());
        NodeProcess process = processes.get(place);
        if (process == null || process.ended()) {
            process = start(caller);
            processes.put(place, process);
            closeWhenUnused(place, process);
        }
        return process;
    }

    private void closeWhenUnused(Place place, NodeProcess process) {
        Duration left = KEPT_FOR.minus(process.unusedFor());
        if (left.isPositive()) {
            CompletableFuture.delayedExecutor(left.toMillis() + 1, TimeUnit.MILLISECONDS)
                    .execute(() -> closeWhenUnused(place, process));
            return;
        }
        synchronized (this) {
            processes.remove(place, process);
        }
        process.close();
    }

    private NodeProcess start(Caller caller) {
        Path node = caller.environment()
                .program("node")
                .or(() -> spareNode.apply(caller))
                .orElseThrow(() ->
                        new Failure(Code.DRIVER_UNAVAILABLE, "there is no node on PATH", "install Node 20 or newer"));
        try {
            List<String> command = List.of(node.toString(), unpack(caller).toString());
            return new NodeProcess(
                    children.start(command, caller.workspace(), caller.environment()), caller.environment());
        } catch (IOException e) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE, "Node cannot start: " + PrivateFiles.explain(e), "check " + node, e);
        }
    }

    /** Node reads no jar. The folder is named for its content, so two builds never share one. */
    private static Path unpack(Caller caller) throws IOException {
        var files = new TreeMap<>(Map.of("package.json", "{\"type\":\"module\"}"));
        for (String name : SOURCES) {
            try (InputStream source = requireNonNull(NodeProcessPool.class.getResourceAsStream(name))) {
                files.put(name, new String(source.readAllBytes(), UTF_8));
            }
        }
        Path folder = PrivateFiles.folder(
                caller.folders().run().toAbsolutePath().resolve("node").resolve(Digests.fileName(files.toString())));
        for (var file : files.entrySet()) {
            if (!Files.exists(folder.resolve(file.getKey()))) {
                PrivateFiles.replace(
                        folder.resolve(file.getKey()), file.getValue().getBytes(UTF_8));
            }
        }
        return folder.resolve(SOURCES.getFirst());
    }
}
