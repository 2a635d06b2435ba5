package dev.deskhand.lsp.catalogue;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.WorkspacePath;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * How to run the server of one language.
 *
 * @param extensions in lower case, without the dot
 * @param beside whether it only adds diagnostics and fixes to those of the files' own server
 */
public record LanguageServerSpec(
        String id,
        List<String> extensions,
        List<String> command,
        Map<String, String> env,
        ObjectNode initializationOptions,
        ObjectNode settings,
        boolean beside) {
    /** In a command, stands for a folder that only this one process uses. */
    public static final String DATA_FOLDER = "{data}";

    private static final Map<String, String> LANGUAGE_OF_EXTENSION = Map.of(
            "py", "python",
            "pyi", "python",
            "ts", "typescript",
            "tsx", "typescriptreact",
            "jsx", "javascriptreact",
            "js", "javascript",
            "mjs", "javascript",
            "cjs", "javascript");

    private static final Map<List<String>, List<String>> SUBSTITUTES = Map.of(
            List.of("pyright-langserver", "--stdio"), List.of("basedpyright-langserver", "--stdio"),
            List.of("kotlin-lsp", "--stdio"), List.of("kotlin-language-server"));

    public static String extensionOf(Path file) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    public boolean takes(Path file) {
        return extensions.contains(extensionOf(file));
    }

    /** The protocol's name for the file's language, which can be finer than the server's id. */
    public String languageOf(Path file) {
        return LANGUAGE_OF_EXTENSION.getOrDefault(extensionOf(file), id.equals("bash") ? "shellscript" : id);
    }

    public String program() {
        return command.getFirst();
    }

    /** The program's file: on {@code PATH}, else where installers usually put it. */
    public Optional<Path> find(Caller caller) {
        if (program().contains("/") || program().contains(File.separator)) {
            return Optional.of(caller.workspace().resolve(WorkspacePath.parse(program())))
                    .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file));
        }
        return find(program(), caller, environment(caller));
    }

    static Optional<Path> find(String name, Caller caller, Environment environment) {
        Path home = caller.folders().user();
        String usual = Stream.concat(
                        Stream.of(".local/bin", "go/bin", ".cargo/bin")
                                .map(folder -> home.resolve(folder).toString()),
                        Stream.of("/usr/local/bin", "/usr/bin", "/opt/homebrew/bin", "/home/linuxbrew/.linuxbrew/bin"))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> endings = List.of((environment.get("PATHEXT").orElse("") + ";").split(";", -1));
        return Stream.of(environment, environment.with("PATH", usual))
                .flatMap(where -> endings.stream().flatMap(ending -> where.program(name + ending).stream()))
                .findFirst();
    }

    /** The same server with more variables, and with settings under the user's own. */
    public LanguageServerSpec with(Map<String, String> variables, ObjectNode defaults) {
        var all = new HashMap<>(env);
        all.putAll(variables);
        return new LanguageServerSpec(
                id, extensions, command, all, initializationOptions, Json.overlay(defaults, settings), beside);
    }

    public LanguageServerSpec running(List<String> other) {
        return new LanguageServerSpec(id, extensions, other, env, initializationOptions, settings, beside);
    }

    /** This server, or where only that is installed, another that does its job. */
    public LanguageServerSpec orSubstitute(Caller caller) {
        return Optional.ofNullable(SUBSTITUTES.get(command))
                .filter(_ -> find(caller).isEmpty())
                .map(this::running)
                .filter(other -> other.find(caller).isPresent())
                .orElse(this);
    }

    public Environment environment(Caller caller) {
        var variables = new HashMap<>(caller.environment().variables());
        variables.putAll(env);
        return new Environment(variables);
    }
}
