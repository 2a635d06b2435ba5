package dev.deskhand.lsp.workspace;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.ChildProcesses;
import dev.deskhand.core.time.ChangeSignal;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.lsp.catalogue.LspTimeouts;
import dev.deskhand.lsp.disk.WorkspaceFiles;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.lsp4j.FileChangeType;

/** One generation of a workspace: its servers, and the picture of its files that they are kept in step with. */
final class LspWorkspace {

    final Path root;
    final ChildProcesses children;
    final LspTimeouts timeouts;
    final Map<String, LanguageServerSlot> slots = new ConcurrentSkipListMap<>();

    final ChangeHistory history = new ChangeHistory();
    private final Lazy<WorkspaceFiles> disk;
    private final AtomicBoolean writing = new AtomicBoolean();
    private final ChangeSignal written = new ChangeSignal();
    private boolean closed;

    LspWorkspace(Path root, ChildProcesses children, LspTimeouts timeouts) {
        this.root = root;
        this.children = children;
        this.timeouts = timeouts;
        disk = new Lazy<>(() -> new WorkspaceFiles(root));
    }

    WorkspaceFiles disk() {
        return disk.get();
    }

    /** The disk is followed before a server first reads it, so that no change falls between the two. */
    synchronized LanguageServerSlot slot(String id) {
        if (closed) {
            throw new Failure(Code.CANCELLED, "the workspace's servers were shut down", "repeat the call");
        }
        var _ = disk();
        return slots.computeIfAbsent(id, _ -> new LanguageServerSlot(this));
    }

    /** Hands what changed on disk to every server's backlog, and returns the moment that this reaches. */
    synchronized long refresh() {
        Map<Path, FileChangeType> changes = disk().refresh();
        slots.values().forEach(slot -> slot.note(changes));
        // Of a file that was merely rewritten, the picture itself knows when.
        history.note(changes.keySet().stream()
                .filter(path -> changes.get(path) != FileChangeType.Changed)
                .toList());
        return disk().moment();
    }

    /** Calls that write take turns, so that each works from what the one before left. */
    void beginWriting(Deadline deadline) {
        if (!written.until(() -> writing.compareAndSet(false, true), deadline.remaining(), deadline)) {
            throw deadline.timeout("waiting for another caller's edit");
        }
    }

    void endWriting() {
        writing.set(false);
        written.raise();
    }

    void close() {
        synchronized (this) {
            closed = true;
        }
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            slots.values().forEach(slot -> threads.execute(slot::close));
        }
        disk.ifMade().ifPresent(WorkspaceFiles::close);
    }
}
