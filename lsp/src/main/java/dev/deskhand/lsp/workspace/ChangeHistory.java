package dev.deskhand.lsp.workspace;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.lsp.source.SourceFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Which files have changed since each caller last asked what it broke, and what they held then. */
final class ChangeHistory {
    private static final int MAX_CALLERS = 64;
    private static final int MAX_CHANGES = 100_000;
    private static final int MAX_KEPT_BYTES = 24 << 20;

    /** What one caller has been told. Calls that use it take turns. */
    static final class Told {
        /** The number of the last change that it has asked about; none before its first question. */
        OptionalLong upTo = OptionalLong.empty();
        /** The refresh of the workspace that its last question reached. */
        long moment;
        /** For files that differ from the workspace's first state, their bytes then; none where those are unknown. */
        final Map<Path, Optional<byte[]>> contents = new HashMap<>();
        /** For each server's id, the problems of each file that has been checked. */
        final Map<String, Map<Path, List<FileProblem>>> problems = new HashMap<>();
        /** Files that were due, and for which time ran out. */
        final Set<Path> unfinished = new LinkedHashSet<>();
        /** The changes for whose sake they were due, the earliest first. */
        final List<ChangedFiles> unsettled = new ArrayList<>();
    }

    private record FirstState(Set<Path> files, Map<Path, byte[]> contents) {}

    private final Instant began = Instant.now();
    private final Map<Path, Long> changed = BoundedMap.lastUsed(MAX_CHANGES);
    private final Map<String, Told> callers = BoundedMap.lastUsed(MAX_CALLERS);
    private final CompletableFuture<FirstState> first = new CompletableFuture<>();
    private boolean begun;
    private long changes;

    /** Reads the sources in the background, once. Those edited last come first, as the likeliest to change again. */
    synchronized void begin(Supplier<List<Path>> sources) {
        if (!begun) {
            begun = true;
            var _ = first.completeAsync(
                    () -> read(sources.get()), Thread.ofPlatform().daemon().name("lsp-history")::start);
        }
    }

    synchronized void note(Collection<Path> paths) {
        paths.forEach(path -> changed.put(path, ++changes));
    }

    synchronized long latest() {
        return changes;
    }

    synchronized List<Path> after(long change) {
        return changed.entrySet().stream()
                .filter(entry -> entry.getValue() > change)
                .map(Map.Entry::getKey)
                .toList();
    }

    synchronized Told told(Caller caller) {
        return callers.computeIfAbsent(caller.id(), _ -> new Told());
    }

    /** The file's bytes when the caller last asked, which are none at all if it did not exist; empty if unknown. */
    Optional<byte[]> contentFor(Told told, Path file, Deadline deadline) {
        FirstState state = deadline.await(first, "reading the workspace's sources");
        return told.contents.getOrDefault(
                file,
                state.files().contains(file)
                        ? Optional.ofNullable(state.contents().get(file))
                        : Optional.of(new byte[0]));
    }

    private FirstState read(List<Path> sources) {
        var times = new HashMap<Path, Long>();
        sources.forEach(file -> times.put(file, file.toFile().lastModified()));
        var contents = new HashMap<Path, byte[]>();
        long room = MAX_KEPT_BYTES;
        for (Map.Entry<Path, Long> entry : times.entrySet().stream()
                .sorted(Map.Entry.<Path, Long>comparingByValue().reversed())
                .toList()) {
            Path file = entry.getKey();
            Optional<byte[]> bytes = room > 0 ? Failure.tolerating(() -> SourceFile.bytesOf(file)) : Optional.empty();
            if (bytes.isPresent() && file.toFile().lastModified() <= began.toEpochMilli()) {
                contents.put(file, bytes.get());
                room -= bytes.get().length;
            }
        }
        return new FirstState(times.keySet(), contents);
    }
}
