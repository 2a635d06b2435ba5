package dev.deskhand.codex.worker;

import dev.deskhand.codex.appserver.CodexInstallation;
import dev.deskhand.codex.appserver.JsonLinesProcess;
import dev.deskhand.codex.identity.CodexSandbox;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.rpc.RpcError;
import java.net.URI;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Carries out what Codex asks of a worker's environment, always inside the sandbox.
 *
 * <p>Files go through an exec-server that runs in the sandbox. That server cannot start commands on Linux: a sandbox
 * without network denies the socket call by which it talks to its own helper, and it hangs. So a second one runs
 * outside, and is sent nothing but commands that are each wrapped in the sandbox.
 */
final class SandboxedExecServer implements AutoCloseable {
    private static final Set<String> PROCESS_CONTROL =
            Set.of("process/read", "process/write", "process/signal", "process/terminate", "process/resize");

    /** Any other member, such as a shell snapshot, might make the outer server run something unwrapped. */
    private static final List<String> START_MEMBERS =
            List.of("processId", "metadata", "envPolicy", "env", "tty", "pipeStdin");

    private final CodexSandbox sandbox;
    private final Path workspace;
    private final JsonLinesProcess inside;
    private final Optional<JsonLinesProcess> outside;
    private final Consumer<JsonNode> reply;
    private volatile JsonNode greeting = MissingNode.getInstance();

    /** @param lost gets a clause that says why no more can be carried out */
    SandboxedExecServer(
            CodexSandbox sandbox,
            Path workspace,
            ChildProcesses children,
            Consumer<JsonNode> reply,
            Consumer<String> lost) {
        this.sandbox = sandbox;
        this.workspace = workspace;
        this.reply = reply;
        CodexInstallation codex = sandbox.codex();
        List<String> server = codex.command("exec-server", "--listen", "stdio");
        inside = new JsonLinesProcess(codex.start(children, sandbox.around(server), workspace));
        inside.listen(reply::accept, why -> lost.accept("the worker's sandbox " + why));
        try {
            outside = System.getProperty("os.name").equals("Linux")
                    ? Optional.of(new JsonLinesProcess(codex.start(children, server, workspace)))
                    : Optional.empty();
        } catch (Failure failure) {
            inside.close();
            throw failure;
        }
        outside.ifPresent(lines -> lines.listen(
                message -> {
                    if (!message.has("id") || !message.path("id").equals(greeting)) {
                        reply.accept(message);
                    }
                },
                why -> lost.accept("the worker's command server " + why)));
    }

    void accept(ObjectNode message) {
        String method = message.path("method").stringValue("");
        if (outside.isEmpty()) {
            inside.send(message);
        } else if (method.equals("process/start")) {
            start(message, outside.get());
        } else if (PROCESS_CONTROL.contains(method)) {
            outside.get().send(message);
        } else {
            if (method.equals("initialize")) {
                greeting = message.path("id");
            }
            if (method.equals("initialize") || method.equals("initialized")) {
                outside.get().send(message);
            }
            inside.send(message);
        }
    }

    void refuse(JsonNode request, String why) {
        reply.accept(Json.object()
                .set("id", request.path("id"))
                .set("error", new RpcError(RpcError.INVALID_PARAMS, why).toJson()));
    }

    @Override
    public void close() {
        outside.ifPresent(JsonLinesProcess::close);
        inside.close();
    }

    private void start(ObjectNode request, JsonLinesProcess server) {
        JsonNode asked = request.path("params");
        try {
            if (asked.path("enforceManagedNetwork").booleanValue(false)) {
                throw new IllegalArgumentException("a managed network cannot be enforced for workers");
            }
            // The sandbox's launcher starts in the workspace, so that no folder of the model's choice can steer it.
            var command = new ArrayList<>(List.of("/bin/sh", "-c", "cd \"$0\" && exec \"$@\""));
            command.add(Path.of(URI.create(asked.path("cwd").stringValue(""))).toString());
            asked.path("argv").forEach(word -> command.add(word.asString()));
            ObjectNode params = asked.asObject().deepCopy().retain(START_MEMBERS);
            params.put("cwd", workspace.toUri().toString())
                    .putNull("arg0")
                    .set("argv", Json.tree(sandbox.around(command)));
            server.send(request.set("params", params));
        } catch (IllegalArgumentException | FileSystemNotFoundException e) {
            refuse(request, String.valueOf(e.getMessage()));
        }
    }
}
