package dev.deskhand.lsp.server;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.disk.DependencyFolders;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.source.ToolConfigFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.FileChangeType;

/** Finds what a server reads beyond the files that the workspace follows, and what has changed there. */
final class ServerDependencies {
    private static final Pattern IMPORTING = Pattern.compile("import|require|from|reference|include");

    private final LanguageServerProcess server;
    private final DependencyFolders folders = new DependencyFolders();
    /** File times run on a clock that lags a little. */
    private final Instant started = Instant.now().minusMillis(20);
    /** The files of every project that has been listed since imports last changed. */
    private final Set<Path> listed = new HashSet<>();

    /** The open documents whose projects those are. */
    private final Set<Path> asked = new HashSet<>();

    private final Set<Path> seen = new HashSet<>();
    private final Map<Path, List<String>> closedImports = BoundedMap.lastUsed(200);
    private Map<Path, Imports> imports = Map.of();
    private boolean searchedKnown;

    private record Imports(int version, List<String> lines) {}

    ServerDependencies(LanguageServerProcess server) {
        this.server = server;
    }

    /** These changed while they were not open, and may now import others. */
    synchronized void outdate(Collection<Path> files) {
        searchedKnown &= files.stream().noneMatch(server.dialect::reads);
        for (Path file : files) {
            if (listed.isEmpty() && asked.isEmpty()) {
                return;
            }
            Optional<List<String>> lines = Optional.of(file)
                    .filter(server::isSource)
                    .flatMap(source -> Failure.tolerating(
                            () -> importsOf(SourceFile.read(source).text())));
            boolean harmless = lines.isPresent()
                    ? lines.get().isEmpty() || lines.get().equals(closedImports.put(file, lines.get()))
                    : !file.toString().endsWith(".json");
            if (!harmless) {
                forgetListings();
            }
        }
    }

    private void forgetListings() {
        listed.clear();
        asked.clear();
    }

    private static List<String> importsOf(SourceText text) {
        return text.content().lines().filter(IMPORTING.asPredicate()).toList();
    }

    synchronized Map<Path, FileChangeType> changes(Predicate<Path> followed, Deadline deadline) {
        Map<Path, FileChangeType> changes = folders.refresh();
        BiConsumer<Path, Boolean> follow = (folder, deep) -> folders.follow(folder, deep, started)
                .forEach(file -> changes.putIfAbsent(file, FileChangeType.Changed));
        var searched = new HashMap<>(server.registrations.watchedFolders());
        if (!searchedKnown) {
            searchedKnown = true;
            server.dialect.searchedFolders(server.spec, server.root).forEach(folder -> searched.put(folder, true));
        }
        searched.forEach((folder, deep) -> {
            if (!folder.startsWith(server.root) && seen.add(folder) && worthFollowing(folder)) {
                follow.accept(folder, deep && !holdsPackages(folder) && !server.root.startsWith(folder));
            }
        });
        for (Path file : newlyLoaded(deadline)) {
            if (!followed.test(file) && seen.add(file)) {
                foldersOf(file).forEach(folder -> follow.accept(folder, false));
                if (Files.notExists(file)) {
                    changes.put(file, FileChangeType.Deleted);
                }
            }
        }
        changes.keySet().removeIf(followed.or(path -> !matters(path)));
        return changes;
    }

    void close() {
        folders.close();
    }

    private boolean matters(Path path) {
        return server.isSource(path)
                || server.dialect.reads(path)
                || server.dialect.readsOnlyAtStart(path)
                || path.toString().endsWith(".json");
    }

    /** A listing costs as much as the project is large, so it is asked for only when imports have changed. */
    private List<Path> newlyLoaded(Deadline deadline) {
        OpenDocuments documents = server.documents();
        List<OpenDocument> open = documents.paths().stream()
                .flatMap(path -> documents.find(path).stream())
                .toList();
        var now = new HashMap<Path, Imports>();
        for (OpenDocument document : open) {
            Imports before = imports.get(document.path());
            Imports present = before != null && before.version() == document.version()
                    ? before
                    : new Imports(document.version(), importsOf(document.text()));
            if (before != null && !before.lines().equals(present.lines())) {
                forgetListings();
            }
            now.put(document.path(), present);
        }
        imports = now;
        asked.retainAll(now.keySet());
        var loaded = new ArrayList<Path>();
        for (OpenDocument document : open) {
            if (!listed.contains(document.path())
                    && !asked.contains(document.path())
                    && !server.diagnostics().awaitsAny()) {
                List<Path> files = Failure.tolerating(
                                Set.of(Code.SERVER_REFUSED),
                                () -> server.dialect.filesLoaded(server, document, deadline))
                        .orElse(List.of());
                asked.add(document.path());
                listed.addAll(files);
                loaded.addAll(files);
            }
        }
        return loaded;
    }

    /** The file's folder; in an installed package, also those up to the one that has its manifest. */
    private static Stream<Path> foldersOf(Path file) {
        Path parent = requireNonNull(file.getParent());
        return parent.toString().contains("node_modules")
                ? ToolConfigFile.ancestors(parent)
                        .takeWhile(folder ->
                                folder.toString().contains("node_modules") && !folder.endsWith("node_modules"))
                : Stream.of(parent);
    }

    /** Python's own library does not change, and of node_modules the loaded files are followed. */
    private static boolean worthFollowing(Path folder) {
        return Files.isDirectory(folder)
                && !folder.endsWith("node_modules")
                && !folder.endsWith("lib-dynload")
                && !Files.exists(folder.resolve("os.py"));
    }

    private static boolean holdsPackages(Path folder) {
        return folder.endsWith("site-packages") || folder.endsWith("dist-packages");
    }
}
