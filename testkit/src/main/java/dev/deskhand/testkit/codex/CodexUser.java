package dev.deskhand.testkit.codex;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.json.Json;
import dev.deskhand.testkit.McpProcess;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.ScriptedModel;
import dev.deskhand.testkit.SourceTree;
import dev.deskhand.testkit.TestArguments;
import dev.deskhand.testkit.ToolClient;
import dev.deskhand.testkit.ToolReply;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A scratch user who has Codex on {@code PATH}, set up to talk to a {@link ScriptedModel} and to nothing else. */
public final class CodexUser implements AutoCloseable {
    @SuppressWarnings("InlineFormatString") // It would bury the constructor.
    private static final String CONFIG = """
            # Only the model is set here.
            model = "mock-model"
            model_provider = "mock"
            check_for_update_on_startup = false
            web_search = "disabled"
            analytics.enabled = false
            feedback.enabled = false
            tools.update_plan.enabled = true

            [sandbox_workspace_write]
            exclude_slash_tmp = true
            exclude_tmpdir_env_var = true

            [features]
            plugins = false
            remote_plugin = false
            apps = false
            api_key_model_discovery = false
            daemon_auto_start = false
            daemon_updates = false
            shell_snapshot = false
            unbounded_connection_retries = false

            [model_providers.mock]
            name = "mock"
            base_url = "%s"
            wire_api = "responses"
            request_max_retries = 0
            stream_max_retries = 0
            """;

    private final ScratchUser scratch;
    private final ScriptedModel model = new ScriptedModel();
    private final Path executable = nativeExecutable();

    public CodexUser(ScratchUser scratch) {
        this.scratch = scratch;
        ScratchUser.write(config(), CONFIG.formatted(model.url()));
    }

    public ScriptedModel model() {
        return model;
    }

    public Path config() {
        return scratch.home().resolve(".codex/config.toml");
    }

    /** The program itself, which is what Codex names as its launcher. */
    public Path executable() {
        return executable;
    }

    public Environment environment() {
        Environment plain = scratch.environment();
        return plain.with(
                "PATH",
                executable.getParent() + File.pathSeparator + plain.get("PATH").orElseThrow());
    }

    /** Writes a role of the user's own. */
    public void role(String id, String yaml) {
        ScratchUser.write(new UserFolders(environment()).config().resolve("roles/" + id + "/role.yaml"), yaml);
    }

    /** An app-server that the test drives itself. Like a desktop app's, it is not on its own {@code PATH}. */
    public RawCodexClient start() {
        return new RawCodexClient(scratch.start(scratch.environment(), executable.toString(), "app-server"));
    }

    /** The {@code _meta} that Codex sends from a thread which may write to the workspace alone. */
    public JsonNode meta(String thread, Path launcher) {
        return TestArguments.of(
                """
                {threadId: %1$s, sessionId: %1$s, 'codex/sandbox-launcher': {codexExecutable: %2$s},
                 'codex/sandbox-state': {codexLinuxSandboxExe: %3$s, sandboxCwd: %4$s, permissionProfile: {
                   type: 'managed', network: 'restricted', file_system: {type: 'restricted', entries: [
                     {path: {type: 'special', value: {kind: 'root'}}, access: 'read'},
                     {path: {type: 'path', path: %5$s}, access: 'write'}]}}}}
                """, thread, launcher, executable, "file://" + scratch.workspace(), scratch.workspace());
    }

    /** A client whose every call carries that {@code _meta}. */
    public static ToolClient calling(McpProcess server, JsonNode meta) {
        return (tool, arguments, _) -> server.exchange(
                        "tools/call",
                        Json.object()
                                .put("name", tool)
                                .set("arguments", arguments)
                                .set("_meta", meta))
                .thenApply(bytes -> ToolReply.ofMcp(Json.MAPPER.readTree(bytes).required("result")));
    }

    /** The command lines of the processes that have this user's home, wherever they hang in the tree. */
    public Map<ProcessHandle, String> processes() {
        var found = new HashMap<ProcessHandle, String>();
        ProcessHandle.allProcesses().forEach(process -> {
            if (proc(process, "environ").contains("HOME=" + scratch.home() + " ")) {
                found.put(process, proc(process, "cmdline"));
            }
        });
        return found;
    }

    @Override
    public void close() {
        model.close();
    }

    private static String proc(ProcessHandle process, String file) {
        try {
            return new String(Files.readAllBytes(Path.of("/proc/" + process.pid(), file)), UTF_8).replace('\0', ' ');
        } catch (IOException _) {
            return "";
        }
    }

    private static Path nativeExecutable() {
        try (Stream<Path> files = Files.walk(SourceTree.root().resolve("node_modules/@openai"), 5)) {
            return files.filter(file -> file.endsWith("bin/codex"))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("Codex is missing; run scripts/setup --tests"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
