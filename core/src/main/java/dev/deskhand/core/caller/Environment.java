package dev.deskhand.core.caller;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** A caller's environment variables. Nothing outside {@code app} reads those of the process. */
public record Environment(Map<String, String> variables) {
    public Environment {
        variables = Map.copyOf(variables);
    }

    /** The variable's value; a blank one counts as unset. */
    public Optional<String> get(String name) {
        return Optional.ofNullable(variables.get(name)).filter(value -> !value.isBlank());
    }

    public Environment with(String name, String value) {
        var changed = new HashMap<>(variables);
        changed.put(name, value);
        return new Environment(changed);
    }

    public Environment without(String name) {
        var changed = new HashMap<>(variables);
        changed.remove(name);
        return new Environment(changed);
    }

    /** The executable of that name on {@code PATH}. Relative entries are skipped: they would run a project's files. */
    public Optional<Path> program(String name) {
        return Arrays.stream(get("PATH").orElse("/usr/local/bin:/usr/bin:/bin").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(file -> file.isAbsolute() && Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** Names only: the values hold secrets. */
    @Override
    public String toString() {
        return "Environment" + new TreeSet<>(variables.keySet());
    }
}
