package dev.deskhand.codex.identity;

import dev.deskhand.codex.appserver.CodexInstallation;
import dev.deskhand.codex.appserver.SandboxMode;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The limits of a calling thread, and the Codex that can enforce them.
 *
 * @param state as Codex sent it. Workers that may write get it back unchanged, so nothing depends on our reading of it
 */
public record CodexSandbox(CodexInstallation codex, JsonNode state) {
    public static Failure missing() {
        return new Failure(
                Code.SANDBOX_FAILED,
                "the call carries no sandbox metadata, so there is no sandbox to inherit",
                "call it from Codex, with Deskhand as a stdio MCP server");
    }

    /** The command line that runs a program inside it. */
    public List<String> around(List<String> command) {
        List<String> launcher = codex.command("sandbox", "--sandbox-state-json", Json.write(state), "--");
        return Stream.concat(launcher.stream(), command.stream()).toList();
    }

    /** The same sandbox with nothing writable. */
    public CodexSandbox readOnly() {
        ObjectNode narrowed = state.asObject().deepCopy();
        JsonNode entries = narrowed.at("/permissionProfile/file_system/entries");
        if (!entries.isArray()) {
            ObjectNode profile = narrowed.putObject("permissionProfile")
                    .put("type", "managed")
                    .put("network", hasNetwork() ? "enabled" : "restricted");
            profile.putObject("file_system")
                    .put("type", "restricted")
                    .putArray("entries")
                    .addObject()
                    .put("access", "read")
                    .putObject("path")
                    .put("type", "special")
                    .putObject("value")
                    .put("kind", "root");
        }
        entries.valueStream()
                .filter(entry -> entry.path("access").stringValue("").equals("write"))
                .forEach(entry -> entry.asObject().put("access", "read"));
        return new CodexSandbox(codex, narrowed);
    }

    public SandboxMode modeIn(Path workspace) {
        return SandboxMode.of(state.path("permissionProfile"), hasNetwork(), workspace);
    }

    public boolean hasNetwork() {
        return state.at("/permissionProfile/type").stringValue("").equals("disabled")
                || state.at("/permissionProfile/network").stringValue("").equals("enabled");
    }
}
