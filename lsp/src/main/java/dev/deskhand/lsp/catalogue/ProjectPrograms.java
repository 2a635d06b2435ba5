package dev.deskhand.lsp.catalogue;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.config.WorkspaceTrust;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Finds formatters and linters. A copy inside the project could be anything that came with a clone, so it is run only
 * after {@code deskhand trust}.
 */
public record ProjectPrograms(Caller caller, Path root) {
    private static final int MAX_DEPTH = 3;
    private static final int MAX_FOLDERS = 2_000;
    private static final List<String> RUN = List.of("biome", "prettier", "dprint", "oxfmt", "ruff", "black", "yapf");

    /** What the trust is kept under. */
    public static Path part(Path workspace) {
        return workspace.resolve("formatters");
    }

    /** The same for every project, so that an upgrade of a package does not end the trust. */
    public static JsonNode asks() {
        return Json.object()
                .put("run", "the formatters and linters installed in this project, with their plug-ins and scripts");
    }

    /** Whether the project has anything that this trust would let run. */
    public boolean wantTrust() {
        var folders = new ArrayList<>(List.of(root));
        for (int i = 0; i < folders.size() && folders.size() < MAX_FOLDERS; i++) {
            if (folders.get(i).getNameCount() - root.getNameCount() < MAX_DEPTH) {
                PythonEnvironments.folders(folders.get(i)).stream()
                        .filter(folder -> !String.valueOf(folder.getFileName()).startsWith("."))
                        .forEach(folders::add);
            }
        }
        List<Path> environments = PythonEnvironments.of(root, caller.environment());
        return folders.stream()
                .anyMatch(folder -> RUN.stream()
                                .anyMatch(
                                        name -> own(name, folder, environments).isPresent())
                        || ProjectStyle.in(folder, "js")
                                .filter(ProjectStyle::scripted)
                                .isPresent());
    }

    /** The project's copy if that may run, and else the user's. {@code use} begins a sentence that the name ends. */
    public Path require(String name, Path file, String use) {
        Optional<Path> own =
                own(name, requireNonNull(file.getParent()), PythonEnvironments.of(root, caller.environment()));
        return own.filter(_ -> trusted())
                .or(() -> LanguageServerSpec.find(name, caller, caller.environment()))
                .orElseThrow(() -> own.isPresent()
                        ? untrusted(use + " " + name + ", which is installed only inside it")
                        : new Failure(
                                Code.NOT_SUPPORTED,
                                use + " " + name + ", which is not installed",
                                "install the project's dependencies, or ask the user to " + InstallAdvice.of(name)));
    }

    public void requireTrust(String why) {
        if (!trusted()) {
            throw untrusted(why);
        }
    }

    private boolean trusted() {
        return new WorkspaceTrust(caller.folders()).covers(root, part(root), asks());
    }

    private static Failure untrusted(String why) {
        return new Failure(
                Code.POLICY_DENIED,
                why + ", and the project is not trusted",
                "run that program yourself, or ask the user to run `deskhand trust` here");
    }

    private Optional<Path> own(String name, Path folder, List<Path> environments) {
        return Stream.concat(
                        ProjectStyle.foldersFrom(folder, root)
                                .map(above -> above.resolve(
                                        "node_modules/.bin/" + name + (Environment.WINDOWS ? ".cmd" : "")))
                                .filter(Files::isExecutable),
                        environments.stream().flatMap(prefix -> PythonEnvironments.program(prefix, name).stream()))
                .findFirst();
    }
}
