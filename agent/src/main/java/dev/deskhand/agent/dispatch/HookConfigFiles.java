package dev.deskhand.agent.dispatch;

import dev.deskhand.agent.role.TrustRequest;
import dev.deskhand.agent.script.NodeProcessPool;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.config.Config;
import dev.deskhand.core.config.WorkspaceTrust;
import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.Documents;
import dev.deskhand.core.document.EnvPlaceholders;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.StateDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** The {@code hooks} and {@code copilot} of the user's and the project's configuration, which apply to every role. */
public final class HookConfigFiles {
    private static final List<String> KEYS = List.of("hooks", "copilot");

    private final Caller caller;
    private final String stamp;
    private final DocumentNode user;
    private final DocumentNode project;

    HookConfigFiles(Caller caller) {
        this(caller, Optional.empty());
    }

    /** A file that an edit has broken says what it said {@code earlier}, so that no hook's limit lapses meanwhile. */
    HookConfigFiles(Caller caller, Optional<HookConfigFiles> earlier) {
        this.caller = caller;
        stamp = stampOf(caller);
        List<Path> files = Config.filesOf(caller.workspace(), caller.folders());
        user = read(files.get(0)).or(() -> earlier.map(old -> old.user)).orElse(DocumentNode.missing(files.get(0)));
        project =
                read(files.get(1)).or(() -> earlier.map(old -> old.project)).orElse(DocumentNode.missing(files.get(1)));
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
        return (waits ? Stream.of(user) : Stream.of(user, project))
                .map(file -> EnvPlaceholders.fill(file, caller.environment()))
                .toList();
    }

    boolean outdated() {
        return !stamp.equals(stampOf(caller));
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
        for (DocumentNode hook : EnvPlaceholders.fill(project, caller.environment())
                .at("hooks")
                .at("custom")
                .items()) {
            try {
                modules.in(folder)
                        .apply(hook.at("module").text().orElse(""))
                        .digests()
                        .forEach((file, digest) ->
                                asks.withObjectProperty("modules").put(file.toString(), "sha256 " + digest));
            } catch (Failure _) {
                // It is reported where the hook is read, and asks for trust once it exists.
            }
        }
        return Optional.of(TrustRequest.of(caller.workspace(), folder, asks, new WorkspaceTrust(caller.folders())));
    }

    /** Empty if the file cannot be read, which is reported with the rest of the configuration. */
    private static Optional<DocumentNode> read(Path file) {
        try {
            if (Files.isRegularFile(file)) {
                // The reader of YAML is slow to load, and most files have neither key.
                String text = Documents.text(file);
                if (KEYS.stream().anyMatch(text::contains)) {
                    boolean json = file.toString().endsWith(".json");
                    return Optional.of(
                            json ? DocumentNode.missing(file).holding(Json.parse(text)) : Documents.yaml(file, text));
                }
            }
        } catch (DocumentException | JacksonException _) {
            return Optional.empty();
        }
        return Optional.of(DocumentNode.missing(file));
    }

    private static String stampOf(Caller caller) {
        var stamp = new StringBuilder();
        var files = new ArrayList<>(
                Config.filesOf(caller.workspace(), caller.folders()).subList(0, 2));
        files.add(StateDatabase.fileIn(caller.folders()));
        for (Path file : files) {
            stamp.append(file.toFile().lastModified())
                    .append(':')
                    .append(file.toFile().length())
                    .append(' ');
        }
        return stamp.toString();
    }
}
