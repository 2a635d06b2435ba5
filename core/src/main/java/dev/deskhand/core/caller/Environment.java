package dev.deskhand.core.caller;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A caller's environment variables. Nothing outside {@code app} reads those of the process. */
public record Environment(Map<String, String> variables) {
    /** Whether this is Windows, where names have no case and programs have endings. */
    public static final boolean WINDOWS = File.separatorChar == '\\';

    private static final List<String> ENDINGS = WINDOWS ? List.of(".exe", ".cmd", ".bat", "") : List.of("");

    public Environment {
        variables = Map.copyOf(variables);
    }

    /** The variable's value; a blank one counts as unset. */
    public Optional<String> get(String name) {
        return Optional.ofNullable(variables.get(spelling(name))).filter(value -> !value.isBlank());
    }

    public Environment with(String name, String value) {
        var changed = new HashMap<>(variables);
        changed.put(spelling(name), value);
        return new Environment(changed);
    }

    public Environment without(String name) {
        var changed = new HashMap<>(variables);
        changed.remove(spelling(name));
        return new Environment(changed);
    }

    /** The executable of that name on {@code PATH}. Relative entries are skipped: they would run a project's files. */
    public Optional<Path> program(String name) {
        return Arrays.stream(get("PATH").orElse("/usr/local/bin:/usr/bin:/bin").split(File.pathSeparator))
                .flatMap(folder -> ENDINGS.stream().flatMap(ending -> file(folder, name + ending)))
                .filter(file -> file.isAbsolute() && Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    private String spelling(String name) {
        return WINDOWS
                ? variables.keySet().stream()
                        .filter(name::equalsIgnoreCase)
                        .findFirst()
                        .orElse(name)
                : name;
    }

    /** Windows allows quotes around an entry of {@code PATH}, and one that is no path must not hide the rest. */
    private static Stream<Path> file(String folder, String name) {
        try {
            return Stream.of(Path.of(WINDOWS ? folder.replace("\"", "") : folder, name));
        } catch (InvalidPathException _) {
            return Stream.empty();
        }
    }

    /** Names only: the values hold secrets. */
    @Override
    public String toString() {
        return "Environment" + new TreeSet<>(variables.keySet());
    }
}
