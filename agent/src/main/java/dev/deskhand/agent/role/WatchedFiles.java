package dev.deskhand.agent.role;

import dev.deskhand.agent.yaml.DocumentException;
import dev.deskhand.agent.yaml.UserFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Looks at files for one load, and remembers each, the absent ones too, so as to tell when that load is out of date. */
final class WatchedFiles {
    private final Map<Path, String> stamps = new HashMap<>();

    boolean changed() {
        return stamps.entrySet().stream().anyMatch(seen -> !stamp(seen.getKey()).equals(seen.getValue()));
    }

    boolean isFile(Path path) {
        return Files.isRegularFile(watch(path));
    }

    boolean isFolder(Path path) {
        return Files.isDirectory(watch(path));
    }

    String text(Path file) throws DocumentException {
        return UserFiles.read(watch(file));
    }

    /** What a folder holds, by name, without hidden entries; nothing if it cannot be listed. */
    List<Path> list(Path folder) {
        if (!isFolder(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !nameOf(entry).startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException _) {
            return List.of();
        }
    }

    Path watch(Path path) {
        stamps.computeIfAbsent(path, WatchedFiles::stamp);
        return path;
    }

    static String nameOf(Path path) {
        return String.valueOf(path.getFileName());
    }

    /** The path with its links followed, if it exists. */
    static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException _) {
            return path.normalize();
        }
    }

    static String stamp(Path path) {
        try {
            if (!Files.exists(path)) {
                return "";
            }
            var attributes = Files.readAttributes(path, BasicFileAttributes.class);
            return attributes.lastModifiedTime() + " " + attributes.size() + " " + attributes.fileKey();
        } catch (IOException _) {
            return "";
        }
    }
}
