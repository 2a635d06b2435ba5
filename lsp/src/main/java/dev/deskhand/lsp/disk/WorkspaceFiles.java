package dev.deskhand.lsp.disk;

import static java.util.Objects.requireNonNull;

import dev.deskhand.lsp.source.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.lsp4j.FileChangeType;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A picture of a workspace's files, brought up to date on request. With an {@link OrderedFileWatcher} a refresh costs
 * the same for any size of workspace; without one it compares every file's size and time.
 */
public final class WorkspaceFiles implements AutoCloseable {
    /** The most files and folders that are followed. */
    public static final int MAX_ENTRIES = 300_000;

    private static final Set<String> SKIPPED =
            Set.of(".git", ".hg", ".svn", ".jj", ".deskhand", ".cache", ".gradle", "__pycache__");

    /**
     * One state of a file or folder.
     *
     * @param moment the refresh at which it was first seen
     * @param born the refresh at which any state of it was
     * @param utf8 unset until the file has been read
     * @param words likewise
     */
    private record Entry(
            boolean folder,
            long stamp,
            long moment,
            long born,
            AtomicReference<@Nullable Boolean> utf8,
            AtomicReference<@Nullable WordFilter> words) {
        WordFilter wordsOf(Path file) {
            return requireNonNull(words.updateAndGet(known -> known != null ? known : WordFilter.of(file)));
        }

        boolean isUtf8(Path file) {
            return Boolean.TRUE.equals(utf8.updateAndGet(known -> known != null ? known : SourceFile.isUtf8(file)));
        }
    }

    private final Path root;
    private final Map<Path, Map<Path, Entry>> folders = new HashMap<>();
    private Map<Path, FileChangeType> found = new LinkedHashMap<>();
    private @Nullable OrderedFileWatcher watcher;
    private long moment;
    private int entries;
    private boolean partial;

    public WorkspaceFiles(Path root) {
        this(root, true);
    }

    WorkspaceFiles(Path root, boolean watching) {
        this.root = root;
        if (watching) {
            renewWatcher();
        }
        scan(root);
    }

    /** Everything that changed between the last refresh and the start of this one. */
    public synchronized Map<Path, FileChangeType> refresh() {
        moment++;
        found = new LinkedHashMap<>();
        Optional<Set<Path>> touched = watcher == null ? Optional.empty() : watcher.touched();
        if (touched.isPresent()) {
            touched.get().forEach(path -> examine(path, true));
        } else {
            if (watcher != null) {
                renewWatcher();
            }
            scan(root);
        }
        return found;
    }

    /** Counts the refreshes so far. */
    public synchronized long moment() {
        return moment;
    }

    public synchronized boolean changedAfter(Path file, long earlier) {
        Entry entry = entryOf(file);
        return entry != null && entry.moment() > earlier;
    }

    public synchronized boolean createdAfter(Path file, long earlier) {
        Entry entry = entryOf(file);
        return entry != null && entry.born() > earlier;
    }

    public synchronized boolean follows(Path file) {
        return entryOf(file) != null;
    }

    /** Whether some files are not followed because there are too many. */
    public synchronized boolean partial() {
        return partial;
    }

    public List<Path> files(Predicate<Path> wanted) {
        return List.copyOf(select(wanted, _ -> true).keySet());
    }

    /** Each file is read once, and again only after a change. Refreshes can go on meanwhile. */
    public List<Path> notUtf8(Predicate<Path> wanted) {
        var doubtful = select(wanted, entry -> !Boolean.TRUE.equals(entry.utf8().get()));
        doubtful.entrySet().removeIf(file -> file.getValue().isUtf8(file.getKey()));
        return List.copyOf(doubtful.keySet());
    }

    /**
     * The wanted files that may hold one of the names as a whole word. Each is read once, and again only after a change.
     *
     * @param ifUnknown decides for a file that is very large, or no UTF-8
     */
    public List<Path> mayHold(Collection<String> names, Predicate<Path> wanted, Predicate<Path> ifUnknown) {
        List<int[]> hashes = names.stream().map(WordFilter::hashes).toList();
        Predicate<WordFilter> possible =
                words -> words.isOpaque() || hashes.stream().anyMatch(words::mayHold);
        var files = select(
                _ -> true,
                entry -> Optional.ofNullable(entry.words().get())
                        .map(possible::test)
                        .orElse(true));
        files.entrySet().removeIf(file -> {
            if (!wanted.test(file.getKey())) {
                return true;
            }
            WordFilter words = file.getValue().wordsOf(file.getKey());
            return words.isOpaque() ? !ifUnknown.test(file.getKey()) : !possible.test(words);
        });
        return List.copyOf(files.keySet());
    }

    private synchronized Map<Path, Entry> select(Predicate<Path> byName, Predicate<Entry> byState) {
        var files = new LinkedHashMap<Path, Entry>();
        folders.forEach((folder, inside) -> inside.forEach((name, entry) -> {
            if (!entry.folder() && byState.test(entry) && byName.test(name)) {
                files.put(folder.resolve(name), entry);
            }
        }));
        return files;
    }

    private @Nullable Entry entryOf(Path file) {
        Map<Path, Entry> siblings = folders.get(file.getParent());
        return siblings == null ? null : siblings.get(file.getFileName());
    }

    /** Watches before listing, so that nothing falls between the two. */
    private void scan(Path folder) {
        var names = new HashSet<>(
                folders.computeIfAbsent(folder, _ -> new HashMap<>()).keySet());
        watch(folder);
        try (Stream<Path> listing = Files.list(folder)) {
            listing.forEach(path -> names.add(path.getFileName()));
        } catch (IOException | UncheckedIOException _) {
            // Gone or closed to us, as each of its known entries will show.
        }
        names.forEach(name -> examine(folder.resolve(name), false));
    }

    /** {@code touched}: an event named it, which counts even when size and time are the same. */
    private void examine(Path path, boolean touched) {
        Map<Path, Entry> siblings = folders.get(path.getParent());
        if (siblings == null) {
            return;
        }
        Entry before = siblings.get(path.getFileName());
        Entry now = stat(path, before == null ? moment : before.born());
        if (before != null && (now == null || now.folder() != before.folder())) {
            siblings.remove(path.getFileName());
            drop(path);
            before = null;
        }
        if (now == null) {
            return;
        } else if (before == null && entries >= MAX_ENTRIES) {
            partial = true;
            return;
        }
        if (before == null || (!now.folder() && (touched || now.stamp() != before.stamp()))) {
            siblings.put(path.getFileName(), now);
            entries += before == null ? 1 : 0;
            report(path, before == null ? FileChangeType.Created : FileChangeType.Changed);
        }
        if (now.folder() && worthEntering(path)) {
            scan(path);
        }
    }

    private void drop(Path path) {
        entries--;
        Map<Path, Entry> inside = folders.remove(path);
        if (inside != null) {
            inside.keySet().forEach(name -> drop(path.resolve(name)));
            if (watcher != null) {
                watcher.forget(path);
            }
        }
        report(path, FileChangeType.Deleted);
    }

    private void report(Path path, FileChangeType kind) {
        if (moment > 0) {
            found.merge(path, kind, WorkspaceFiles::combine);
        }
    }

    /** Two changes to one path as one. A file that came and went is still reported, since a server may have read it. */
    public static FileChangeType combine(FileChangeType earlier, FileChangeType later) {
        if (later == FileChangeType.Deleted) {
            return later;
        }
        return earlier == FileChangeType.Created ? earlier : FileChangeType.Changed;
    }

    /** Of node_modules only the top is followed, which shows packages coming and going. */
    private static boolean worthEntering(Path folder) {
        String name = String.valueOf(folder.getFileName());
        boolean cache = Files.exists(folder.resolve("CACHEDIR.TAG")) && !Files.exists(folder.resolve("pyvenv.cfg"));
        return !cache
                && !SKIPPED.contains(name)
                && !name.startsWith(LockedTempFolder.PREFIX)
                && !requireNonNull(folder.getParent()).endsWith("node_modules");
    }

    private @Nullable Entry stat(Path path, long born) {
        try {
            var file = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            long stamp = (file.lastModifiedTime().to(TimeUnit.NANOSECONDS) * 31 + file.size()) * 31
                    + Objects.hashCode(file.fileKey());
            return new Entry(file.isDirectory(), stamp, moment, born, new AtomicReference<>(), new AtomicReference<>());
        } catch (IOException _) {
            return null;
        }
    }

    private void watch(Path folder) {
        try {
            if (watcher != null) {
                watcher.watch(folder);
            }
        } catch (NoSuchFileException | AccessDeniedException | NotDirectoryException _) {
            // The parent's events tell when that changes.
        } catch (IOException e) {
            LoggerFactory.getLogger(WorkspaceFiles.class).warn("Scanning {} on every call: {}", root, e.getMessage());
            close();
        }
    }

    private void renewWatcher() {
        close();
        try {
            watcher = OrderedFileWatcher.open();
        } catch (IOException e) {
            LoggerFactory.getLogger(WorkspaceFiles.class).info("Scanning {} on every call: {}", root, e.getMessage());
        }
    }

    @Override
    public synchronized void close() {
        if (watcher != null) {
            watcher.close();
            watcher = null;
        }
    }
}
