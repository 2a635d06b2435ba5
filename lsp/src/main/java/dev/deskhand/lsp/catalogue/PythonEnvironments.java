package dev.deskhand.lsp.catalogue;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.ClassResources;
import dev.deskhand.core.text.Digests;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.ToolConfigFile;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Shows pyright a project's packages. Pyright learns where they are by running an interpreter, and one in the project
 * could be any program that came with a clone. So the user's own interpreter is run, with a start-up script of ours that
 * lists the project's packages and runs none of them.
 */
public final class PythonEnvironments {
    private static final List<String> USUAL_NAMES = List.of(".venv", "venv", ".pixi/envs/default");
    private static final String PREFIXES = "DESKHAND_VENVS";
    private static final int MAX_FOLDERS = 200;

    private PythonEnvironments() {}

    /** The server's settings and variables for the environment that the project uses, unless the user chose one. */
    public static LanguageServerSpec configure(LanguageServerSpec spec, Path root, Environment environment, Path folder)
            throws IOException {
        if (!spec.settings().at("/python/pythonPath").isMissingNode()) {
            return spec;
        }
        List<Path> own = activated(new Environment(spec.env())).isPresent() ? List.of() : of(root, environment);
        if (own.isEmpty()) {
            return activated(environment)
                    .flatMap(prefix -> program(prefix, "python"))
                    .map(python -> running(spec, python, Map.of()))
                    .orElse(spec);
        }
        Optional<Path> python = baseInterpreter(own.getFirst(), root)
                .or(() -> environment.program("python3"))
                .or(() -> environment.program("python"));
        if (python.isEmpty()) {
            return spec;
        }
        Files.writeString(
                folder.resolve("sitecustomize.py"), ClassResources.text(PythonEnvironments.class, "sitecustomize.py"));
        String path = folder
                + environment.get("PYTHONPATH").map(File.pathSeparator::concat).orElse("");
        String prefixes = own.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        return running(spec, python.get(), Map.of("PYTHONPATH", path, "PYTHONNOUSERSITE", "1", PREFIXES, prefixes));
    }

    /** The project's environment; where each of its parts has its own, all of those. */
    public static List<Path> of(Path root, Environment environment) {
        return firstIn(root)
                .or(() -> managed(root, environment))
                .or(() -> ofEnclosingRepository(root))
                .map(List::of)
                .orElseGet(() -> folders(root).stream()
                        .flatMap(part -> Stream.concat(Stream.of(part), folders(part).stream()))
                        .limit(MAX_FOLDERS)
                        .flatMap(part -> named(part).stream())
                        .toList());
    }

    /** The folders that editable installs add to the search path of a server that is configured. */
    public static List<Path> editableFolders(LanguageServerSpec spec) {
        String python = spec.settings().at("/python/pythonPath").asString("");
        String prefixes =
                spec.env().getOrDefault(PREFIXES, python.replaceFirst("([/\\\\](bin|Scripts))?[/\\\\][^/\\\\]*$", ""));
        return Stream.of(prefixes.split(File.pathSeparator))
                .filter(prefix -> !prefix.isEmpty())
                .flatMap(prefix -> Failure.tolerating(() -> WorkspacePath.parse(prefix)).stream())
                .flatMap(prefix ->
                        Stream.concat(Stream.of(prefix.resolve("Lib")), folders(prefix.resolve("lib")).stream()))
                .map(library -> library.resolve("site-packages"))
                .flatMap(packages -> Stream.ofNullable(packages.toFile().list((_, name) -> name.endsWith(".pth")))
                        .flatMap(Stream::of)
                        .flatMap(name -> lines(packages.resolve(name)).stream())
                        .filter(line -> !line.isBlank())
                        .flatMap(line -> Failure.tolerating(() -> WorkspacePath.parse(line.strip())).stream())
                        .map(path -> packages.resolve(path).normalize()))
                .filter(Files::isDirectory)
                .toList();
    }

    /** A program that is installed in an environment. */
    static Optional<Path> program(Path prefix, String name) {
        return Stream.of("bin/" + name, "Scripts/" + name + ".exe", name + ".exe")
                .map(prefix::resolve)
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    private static Optional<Path> activated(Environment environment) {
        return environment
                .get("VIRTUAL_ENV")
                .or(() -> environment.get("CONDA_PREFIX"))
                .map(Path::of);
    }

    private static Optional<Path> firstIn(Path folder) {
        return named(folder)
                .or(() -> folders(folder).stream()
                        .filter(PythonEnvironments::isEnvironment)
                        .findFirst());
    }

    private static Optional<Path> named(Path folder) {
        return USUAL_NAMES.stream()
                .map(folder::resolve)
                .filter(PythonEnvironments::isEnvironment)
                .findFirst();
    }

    private static Optional<Path> ofEnclosingRepository(Path root) {
        return ToolConfigFile.ancestors(root)
                .filter(folder -> Files.exists(folder.resolve(".git")))
                .findFirst()
                .flatMap(top -> ToolConfigFile.ancestors(root)
                        .takeWhile(folder -> folder.startsWith(top))
                        .flatMap(folder -> named(folder).stream())
                        .findFirst());
    }

    /** Poetry puts a digest of the project's path into an environment's name, and Pipenv the path into a file. */
    private static Optional<Path> managed(Path root, Environment environment) {
        Path home = new UserFolders(environment).user();
        Path cache = environment.get("XDG_CACHE_HOME").map(Path::of).orElse(home.resolve(".cache"));
        byte[] digest = HexFormat.of().parseHex(Digests.of(root.toString()));
        String mark = "-" + Base64.getUrlEncoder().encodeToString(digest).substring(0, 8) + "-py";
        return Stream.of(
                        cache.resolve("pypoetry/virtualenvs"),
                        home.resolve("Library/Caches/pypoetry/virtualenvs"),
                        home.resolve(".local/share/virtualenvs"),
                        home.resolve(".virtualenvs"))
                .flatMap(store -> folders(store).reversed().stream())
                .filter(prefix -> String.valueOf(prefix.getFileName()).contains(mark)
                        || lines(prefix.resolve(".project")).contains(root.toString()))
                .findFirst();
    }

    /** The interpreter that a virtual environment was made from, which has its version. */
    private static Optional<Path> baseInterpreter(Path prefix, Path root) {
        var settings = new HashMap<String, String>();
        lines(prefix.resolve("pyvenv.cfg")).stream()
                .map(line -> line.split("\\s*=\\s*", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> settings.put(pair[0], pair[1]));
        String version = settings.getOrDefault("version", settings.getOrDefault("version_info", ""));
        String minor = version.matches("\\d+\\.\\d+.*") ? version.replaceAll("(\\d+\\.\\d+).*", "$1") : "3";
        var home = new Environment(Map.of("PATH", settings.getOrDefault("home", ".")));
        return Stream.of("python" + minor, "python3", "python")
                .flatMap(name -> home.program(name).stream())
                .map(WorkspacePath::real)
                .filter(python -> !python.startsWith(root) && !python.startsWith(requireNonNull(prefix.getParent())))
                .findFirst();
    }

    private static LanguageServerSpec running(LanguageServerSpec spec, Path python, Map<String, String> variables) {
        ObjectNode chosen = Json.object().set("python", Json.object().put("pythonPath", python.toString()));
        return spec.with(variables, chosen);
    }

    private static boolean isEnvironment(Path folder) {
        return Files.isRegularFile(folder.resolve("pyvenv.cfg")) || Files.isDirectory(folder.resolve("conda-meta"));
    }

    static List<Path> folders(Path parent) {
        try (Stream<Path> inside = Files.list(parent)) {
            return inside.filter(
                            path -> Files.isDirectory(path) && !path.endsWith("node_modules") && !path.endsWith(".git"))
                    .limit(MAX_FOLDERS)
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException _) {
            return List.of();
        }
    }

    private static List<String> lines(Path file) {
        return Failure.tolerating(
                        () -> SourceFile.read(file).text().content().lines().toList())
                .orElse(List.of());
    }
}
