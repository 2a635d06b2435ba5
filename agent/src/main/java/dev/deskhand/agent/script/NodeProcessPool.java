package dev.deskhand.agent.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.collection.SharedPool;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.ClassResources;
import dev.deskhand.core.text.Digests;
import dev.deskhand.core.time.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The Node children of this process: one for each workspace that has modules, started on first use. */
public final class NodeProcessPool implements AutoCloseable {
    private static final List<String> SOURCES = List.of("runner.js", "module.js", "context.js");
    private static final Duration KEPT_FOR = Duration.ofMinutes(30);
    private static final Duration MATCH_LIMIT = Duration.ofMillis(500);

    private record Place(Path workspace, Path home) {}

    private final ChildProcesses children;
    private final Function<Caller, Optional<Path>> spareNode;
    private final SharedPool<Place, NodeProcess> processes =
            new SharedPool<>(KEPT_FOR, NodeProcess::ended, NodeProcess::close);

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
        return call(request, caller, MATCH_LIMIT, new Cancellation(), UserModule.NO_HOST)
                .asBoolean(false);
    }

    /** Gives every module a moment to dispose of what it holds. */
    @Override
    public void close() {
        processes.close();
    }

    JsonNode call(ObjectNode request, Caller caller, Duration limit, Cancellation cancel, Consumer<JsonNode> host) {
        try (var lease =
                processes.lease(new Place(caller.workspace(), caller.folders().run()), () -> start(caller))) {
            return lease.value().call(request, caller, limit, cancel, host);
        }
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
        SOURCES.forEach(name -> files.put(name, ClassResources.text(NodeProcessPool.class, name)));
        Path folder = PrivateFiles.folder(
                caller.folders().run().toAbsolutePath().resolve("node").resolve(Digests.fileName(files.toString())));
        for (var file : files.entrySet()) {
            Path target = folder.resolve(file.getKey());
            if (!Files.exists(target)) {
                PrivateFiles.replace(target, file.getValue().getBytes(UTF_8));
            }
        }
        return folder.resolve(SOURCES.getFirst());
    }
}
