package dev.deskhand.agent.dispatch;

import dev.deskhand.agent.role.TrustRequest;
import dev.deskhand.agent.script.NodeProcessPool;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.EnvPlaceholders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcesses;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The {@code hooks} and {@code copilot} of the user's and the project's configuration, which apply to every role. */
public final class HookConfigFiles {
    private static final List<String> KEYS = List.of("hooks", "copilot");

    private final Caller caller;
    private final Config config;
    private final DocumentNode project;

    /** A file that an edit has broken says what it said before, so that no hook's limit lapses meanwhile. */
    HookConfigFiles(Caller caller, Config config) {
        this.caller = caller;
        this.config = config;
        project = config.lastGoodProject().orElseGet(config::project);
    }

    HookConfigFiles(Caller caller) {
        this(caller, new Config(caller.workspace(), caller.folders()));
    }

    /** What trusting the project would let run: its blocks, and its modules as they are now. */
    public static Optional<TrustRequest> trustRequest(Caller caller) {
        // The modules are only read here, so no Node starts.
        return new HookConfigFiles(caller)
                .request(new ModuleResolver(new NodeProcessPool(new ChildProcesses(), _ -> Optional.empty())));
    }

    /** The files that count, the user's first. */
    List<DocumentNode> trusted(ModuleResolver modules, Consumer<DoctorFinding> report) {
        boolean waits = request(modules).filter(request -> !request.granted()).isPresent();
        if (waits) {
            report.accept(project.limited(
                    "its hooks and copilot are not trusted as they now stand",
                    "run `deskhand trust` in " + caller.workspace()));
        }
        return Stream.concat(config.lastGoodUser().stream(), Stream.of(project).filter(_ -> !waits))
                .map(file -> EnvPlaceholders.fill(file, caller.environment()))
                .toList();
    }

    /** Why no tool may run: the user's file has never been readable, and may hold a hook that forbids the call. */
    Optional<Failure> unreadable() {
        return config.lastGoodUser().isPresent()
                ? Optional.empty()
                : Optional.of(new Failure(
                        Code.POLICY_DENIED, config.problems().getFirst(), "ask the user to correct that file"));
    }

    private Optional<TrustRequest> request(ModuleResolver modules) {
        ObjectNode asks = Json.object();
        KEYS.stream()
                .filter(key -> !project.at(key).absent())
                .forEach(key -> asks.set(key, project.at(key).json()));
        if (asks.isEmpty()) {
            return Optional.empty();
        }
        Path folder = project.file().resolveSibling("");
        DocumentNode filled = EnvPlaceholders.fill(project, caller.environment());
        for (DocumentNode hook : filled.at("hooks").at("custom").items()) {
            String path = hook.at("module").text().orElse("");
            // A missing one is reported where the hook is read, and asks for trust once it exists.
            Failure.tolerating(() -> modules.in(folder).apply(path).digests())
                    .orElse(Map.of())
                    .forEach((file, digest) ->
                            asks.withObjectProperty("modules").put(file.toString(), "sha256 " + digest));
        }
        return Optional.of(TrustRequest.of(caller.workspace(), folder, asks, caller.folders()));
    }
}
