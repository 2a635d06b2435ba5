package dev.deskhand.core.document;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Looks at files for one load, and remembers each, the absent ones too, so as to tell when that load is out of date. */
public final class WatchedFiles {
    private final Map<Path, String> stamps = new HashMap<>();
    private final List<BooleanSupplier> otherChanges = new ArrayList<>();

    public boolean changed() {
        return stamps.entrySet().stream().anyMatch(seen -> !stamp(seen.getKey()).equals(seen.getValue()))
                || otherChanges.stream().anyMatch(BooleanSupplier::getAsBoolean);
    }

    /** Call it before reading the file, so that an edit in between is noticed. */
    public Path watch(Path path) {
        stamps.computeIfAbsent(path, WatchedFiles::stamp);
        return path;
    }

    /** Another value that the load depends on, such as another reloader's. It has changed once it is not equal. */
    public <V> V follow(Supplier<V> source) {
        V seen = source.get();
        otherChanges.add(() -> !seen.equals(source.get()));
        return seen;
    }

    /** As {@link #follow(Supplier)}, for one of many values in a file: it is asked again only when that file changes. */
    public <V> V follow(Path file, Supplier<V> source) {
        var confirmedAt = new AtomicReference<>(stamp(file));
        V seen = source.get();
        otherChanges.add(() -> {
            String now = stamp(file);
            if (!now.equals(confirmedAt.get()) && !seen.equals(source.get())) {
                return true;
            }
            confirmedAt.set(now);
            return false;
        });
        return seen;
    }

    public boolean isFile(Path path) {
        return Files.isRegularFile(watch(path));
    }

    public boolean isFolder(Path path) {
        return Files.isDirectory(watch(path));
    }

    public String text(Path file) throws DocumentException {
        return Documents.text(watch(file));
    }

    public DocumentNode yaml(Path file) throws DocumentException {
        return Documents.read(watch(file));
    }

    /** What a folder holds, by name, without hidden entries; nothing if it cannot be listed. */
    public List<Path> list(Path folder) {
        if (!isFolder(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !String.valueOf(entry.getFileName()).startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException _) {
            return List.of();
        }
    }

    /** Differs after the file is edited, replaced, created or removed. */
    public static String stamp(Path path) {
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
