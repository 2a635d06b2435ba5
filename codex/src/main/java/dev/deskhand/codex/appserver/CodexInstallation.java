package dev.deskhand.codex.appserver;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcess;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.storage.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One installation of Codex, and the environment that it runs in. */
public record CodexInstallation(Path executable, Environment environment) {
    private static final List<String> VARIABLES = List.of("DESKHAND_CODEX_COMMAND", "ROLEBOX_CODEX_COMMAND");

    /** The runtime's token is taken out: a worker's commands inherit this environment. */
    public CodexInstallation {
        environment = environment.without("DESKHAND_TOKEN");
    }

    /** The one that the user names, else the one that makes the call, else the one on {@code PATH}. */
    public static Optional<CodexInstallation> find(Environment environment, Optional<Path> calling) {
        Optional<String> named = VARIABLES.stream()
                .flatMap(name -> environment.get(name).stream())
                .findFirst();
        Optional<Path> executable = named.isPresent()
                ? named.flatMap(command -> locate(command, environment))
                : calling.or(() -> environment.program("codex")).or(() -> besideItsTools(environment));
        return executable.map(found -> new CodexInstallation(found, environment));
    }

    public static CodexInstallation require(Environment environment, Optional<Path> calling) {
        return find(environment, calling)
                .orElseThrow(() -> new Failure(
                        Code.CODEX_FAILED,
                        "Codex was not found",
                        "ask the user to put codex on PATH, or its absolute path in " + VARIABLES.getFirst()));
    }

    /** Why no tool that needs Codex can work in that environment. */
    public static Optional<String> whyMissing(Environment environment) {
        return find(environment, Optional.empty()).isPresent() ? Optional.empty() : Optional.of("Codex was not found");
    }

    public List<String> command(String... arguments) {
        return Stream.concat(Stream.of(executable.toString()), Stream.of(arguments))
                .toList();
    }

    /** Starts it, or fails with {@code codex_failed}. */
    public ChildProcess start(ChildProcesses children, List<String> command, Path directory) {
        try {
            return children.start(command, directory, environment);
        } catch (IOException e) {
            throw new Failure(
                    Code.CODEX_FAILED, "cannot start Codex: " + PrivateFiles.explain(e), "check its installation", e);
        }
    }

    private static Optional<Path> locate(String command, Environment environment) {
        Path file = Path.of(command);
        return file.isAbsolute() ? Optional.of(file).filter(Files::isExecutable) : environment.program(command);
    }

    /** Codex puts its bundled tools on its children's {@code PATH}, even where it is not there itself. */
    private static Optional<Path> besideItsTools(Environment environment) {
        return environment
                .program("rg")
                .map(Path::getParent)
                .filter(folder -> folder.endsWith("codex-path"))
                .map(folder -> folder.resolveSibling("bin/codex"))
                .filter(Files::isExecutable);
    }
}
