package dev.deskhand.lsp.disk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.source.SourceFile;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tells a project's own files from installed packages, and from what Git ignores, such as the results of a build. It
 * remembers what it has read, so one serves a single call.
 */
public final class AuthoredFiles {
    private static final Set<String> PACKAGE_FOLDERS = Set.of("node_modules", "site-packages", "dist-packages");
    private static final List<String> PACKAGE_MARKS = List.of("pyvenv.cfg", "conda-meta");

    /** {@code rules} are those that hold in it, from the nearest file to the farthest. */
    private record Folder(boolean installed, boolean ignored, List<Map.Entry<Path, GitIgnoreRules>> rules) {
        boolean ignores(Path path, boolean folder) {
            return ignored
                    || rules.stream()
                            .flatMap(file -> file
                                    .getValue()
                                    .ignores(
                                            file.getKey()
                                                    .relativize(path)
                                                    .toString()
                                                    .replace(File.separatorChar, '/'),
                                            folder)
                                    .stream())
                            .findFirst()
                            .orElse(false);
        }
    }

    private final Path root;
    private final Map<Path, Folder> folders = new HashMap<>();

    public AuthoredFiles(Path root) {
        this.root = root;
    }

    public boolean contains(Path file) {
        return !isForeign(file) && !folder(requireNonNull(file.getParent())).ignores(file, false);
    }

    /** Outside the workspace, or part of a package that was installed into it. */
    public boolean isForeign(Path file) {
        return !file.startsWith(root)
                || file.equals(root)
                || folder(requireNonNull(file.getParent())).installed();
    }

    private synchronized Folder folder(Path path) {
        Folder known = folders.get(path);
        if (known == null) {
            known = path.equals(root) ? new Folder(false, false, rules(path, List.of())) : describe(path);
            folders.put(path, known);
        }
        return known;
    }

    private Folder describe(Path path) {
        Folder parent = folder(requireNonNull(path.getParent()));
        if (parent.installed()
                || PACKAGE_FOLDERS.contains(String.valueOf(path.getFileName()))
                || PACKAGE_MARKS.stream().map(path::resolve).anyMatch(Files::exists)) {
            return new Folder(true, true, List.of());
        }
        return parent.ignores(path, true)
                ? new Folder(false, true, List.of())
                : new Folder(false, false, rules(path, parent.rules()));
    }

    private static List<Map.Entry<Path, GitIgnoreRules>> rules(
            Path folder, List<Map.Entry<Path, GitIgnoreRules>> outer) {
        Path file = folder.resolve(".gitignore");
        var all = new ArrayList<>(outer);
        if (Files.isRegularFile(file)) {
            Failure.tolerating(() -> new String(SourceFile.bytesOf(file), UTF_8))
                    .ifPresent(text -> all.addFirst(Map.entry(folder, new GitIgnoreRules(text))));
        }
        return all;
    }
}
