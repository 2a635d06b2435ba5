package dev.deskhand.lsp.workspace;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.process.Children;
import dev.deskhand.core.time.Deadline;
import dev.deskhand.core.time.Lazy;
import dev.deskhand.lsp.catalogue.Limits;
import dev.deskhand.lsp.disk.Change;
import dev.deskhand.lsp.disk.Disk;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** One generation of a workspace: its servers, and the picture of its files that they are kept in step with. */
final class Workspace {
    private static final Duration RECHECK = Duration.ofMillis(100);

    private final Path root;
    private final Children children;
    private final Limits limits;
    private final Lazy<Disk> disk;
    private final Map<String, Slot> slots = new ConcurrentSkipListMap<>();
    private final Semaphore writing = new Semaphore(1, true);
    private boolean closed;

    Workspace(Path root, Children children, Limits limits) {
        this.root = root;
        this.children = children;
        this.limits = limits;
        disk = new Lazy<>(() -> new Disk(root));
    }

    Path root() {
        return root;
    }

    Disk disk() {
        return disk.get();
    }

    Collection<Slot> slots() {
        return slots.values();
    }

    /** The disk is followed before a server first reads it, so that no change falls between the two. */
    synchronized Slot slot(String id) {
        if (closed) {
            throw new Failure(Code.CANCELLED, "the workspace's servers were shut down", "repeat the call");
        }
        return slots.computeIfAbsent(id, _ -> new Slot(root, disk(), children, limits));
    }

    /** Hands what changed on disk to every server's backlog, and returns the moment that this reaches. */
    synchronized long look() {
        List<Change> changes = disk().look();
        if (!changes.isEmpty()) {
            slots.values().forEach(slot -> slot.note(changes));
        }
        return disk().moment();
    }

    /** Calls that write take turns, so that each works from what the one before left. */
    void beginWriting(Deadline deadline) {
        try {
            while (!writing.tryAcquire(RECHECK.toMillis(), TimeUnit.MILLISECONDS)) {
                deadline.check("waiting for another caller's edit");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure(Code.CANCELLED, "the call was interrupted", "repeat it", e);
        }
    }

    void endWriting() {
        writing.release();
    }

    void close() {
        synchronized (this) {
            closed = true;
        }
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            slots.values().forEach(slot -> threads.execute(slot::close));
        }
        disk.ifMade().ifPresent(Disk::close);
    }
}
