package dev.deskhand.codex.identity;

import dev.deskhand.codex.appserver.CodexInstallation;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.tool.Call;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * What Codex says of the thread behind one call. The host writes it; no model can.
 *
 * @param id {@code _meta.threadId}. The {@code sessionId} beside it is shared with sub-agents, and names nobody
 */
public record CallingThread(String id, Caller caller, JsonNode meta) {
    public static Optional<CallingThread> of(Call call) {
        String id = call.meta().path("threadId").stringValue("");
        return id.isBlank() || id.length() > 200
                ? Optional.empty()
                : Optional.of(new CallingThread(id, call.caller(), call.meta()));
    }

    /** The thread, or {@code policy_denied} for a client that is known only by its connection. */
    public static CallingThread require(Call call) {
        return of(call).orElseThrow(() -> new Failure(
                Code.POLICY_DENIED,
                call.tool().name() + " needs the calling thread's id (_meta.threadId), which this client does not send",
                "call it from Codex"));
    }

    /** The Codex that reads history for this call. */
    public static CodexInstallation reader(Call call) {
        return CodexInstallation.require(call.caller().environment(), of(call).flatMap(CallingThread::executable));
    }

    /** The Codex that makes the call. A caller over HTTP may not name a program for us to run. */
    public Optional<Path> executable() {
        try {
            return meta.path("codex/sandbox-launcher")
                    .path("codexExecutable")
                    .stringValueOpt()
                    .filter(_ -> caller.attachment().connected())
                    .map(Path::of)
                    .filter(Path::isAbsolute);
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }

    /** The sandbox that whatever the thread starts must inherit, or {@code sandbox_failed}. */
    public CodexSandbox sandbox() {
        JsonNode state = meta.has("codex/sandbox-state")
                ? meta.path("codex/sandbox-state")
                : meta.path("codex/sandbox-state-meta");
        Optional<Path> executable = executable();
        if (!state.path("permissionProfile").isObject() || executable.isEmpty()) {
            throw CodexSandbox.missing();
        }
        return new CodexSandbox(new CodexInstallation(executable.get(), caller.environment()), state);
    }

    /** Codex's ids are UUIDs, and a thread that heads its own tree has its own id as the session's. */
    boolean mayBeSubAgent() {
        return !meta.path("sessionId").stringValue("").equals(id) && id.matches("[0-9a-fA-F-]{36}");
    }

    /** The running turn's model, which may be blank; empty if the call is from any other host than Codex. */
    public Optional<String> model() {
        return Optional.of(meta.path("x-codex-turn-metadata"))
                .filter(JsonNode::isObject)
                .map(turn -> turn.path("model").stringValue(""));
    }
}
