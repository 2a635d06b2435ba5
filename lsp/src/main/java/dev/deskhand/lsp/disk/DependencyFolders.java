package dev.deskhand.lsp.disk;

import dev.deskhand.lsp.source.ToolConfigFile;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.lsp4j.FileChangeType;
import org.jspecify.annotations.Nullable;

/**
 * Follows folders that a server reads and the workspace's picture leaves out: installed packages, and folders beside the
 * workspace. Where events keep their order, the folders are listed again only after one.
 */
public final class DependencyFolders implements AutoCloseable {
    private static final int MAX_ENTRIES = 50_000;
    private static final Set<String> SKIPPED = Set.of("node_modules", "__pycache__", "target");

    private record Stamp(
            FileTime modified, long size, @Nullable Object identity) {}

    /** Each folder, and whether those inside it are followed too. */
    private final Map<Path, Boolean> roots = new HashMap<>();

    private Map<Path, Stamp> stamps = new HashMap<>();
    private @Nullable OrderedFileWatcher watcher;
    private boolean closed;

    /** Begins to follow a folder, and returns its files that have changed since the server may have read them. */
    public synchronized List<Path> follow(Path folder, boolean deep, Instant read) {
        if (closed || roots.getOrDefault(folder, false) || (!deep && roots.containsKey(folder))) {
            return List.of();
        } else if (roots.isEmpty()) {
            renewWatcher();
        }
        roots.put(folder, deep);
        var found = new HashMap<Path, Stamp>();
        list(folder, deep, found);
        found.keySet().removeAll(stamps.keySet());
        stamps.putAll(found);
        found.values().removeIf(stamp -> stamp.modified().toInstant().isBefore(read));
        return List.copyOf(found.keySet());
    }

    /** What changed since the last refresh. */
    public synchronized Map<Path, FileChangeType> refresh() {
        Optional<Set<Path>> touched = watcher == null ? Optional.empty() : watcher.touched();
        var changes = new HashMap<Path, FileChangeType>();
        if (touched.filter(Set::isEmpty).isPresent()) {
            return changes;
        } else if (watcher != null && touched.isEmpty()) {
            renewWatcher();
        }
        var now = new HashMap<Path, Stamp>();
        roots.forEach((folder, deep) -> list(folder, deep, now));
        now.forEach((path, stamp) -> {
            Stamp before = stamps.remove(path);
            if (!stamp.equals(before) || touched.orElse(Set.of()).contains(path)) {
                changes.put(path, before == null ? FileChangeType.Created : FileChangeType.Changed);
            }
        });
        stamps.keySet().forEach(path -> changes.put(path, FileChangeType.Deleted));
        stamps = now;
        return changes;
    }

    private void list(Path folder, boolean deep, Map<Path, Stamp> into) {
        // One that is missing is awaited in the nearest folder that there is.
        ToolConfigFile.ancestors(folder).filter(Files::isDirectory).findFirst().ifPresent(this::watch);
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path path : entries) {
                var file = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                String name = String.valueOf(path.getFileName());
                into.put(path, new Stamp(file.lastModifiedTime(), file.size(), file.fileKey()));
                if (deep
                        && file.isDirectory()
                        && !name.startsWith(".")
                        && !SKIPPED.contains(name)
                        && into.size() < MAX_ENTRIES) {
                    list(path, true, into);
                }
            }
        } catch (IOException | DirectoryIteratorException _) {
            // Gone or closed to us, as the absence of its entries shows.
        }
    }

    private void watch(Path folder) {
        try {
            if (watcher != null) {
                watcher.watch(folder);
            }
        } catch (IOException _) {
            dropWatcher();
        }
    }

    private void renewWatcher() {
        dropWatcher();
        try {
            watcher = OrderedFileWatcher.open();
        } catch (IOException _) {
            // Every refresh lists the folders then.
        }
    }

    private void dropWatcher() {
        if (watcher != null) {
            watcher.close();
            watcher = null;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        roots.clear();
        stamps.clear();
        dropWatcher();
    }
}
