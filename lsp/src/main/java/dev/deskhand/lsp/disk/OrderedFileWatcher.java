package dev.deskhand.lsp.disk;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * File events with a barrier. Linux puts the events of all watched folders in one queue, in order. So we write to a
 * marker file of our own, and once that event is in, every earlier one is too.
 */
final class OrderedFileWatcher implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final WatchService service;
    private final LockedTempFolder markerFolder;
    private final RandomAccessFile marker;
    private final WatchKey markerKey;
    private final Map<WatchKey, Path> folders = new HashMap<>();
    private final Map<Path, WatchKey> keys = new HashMap<>();

    private OrderedFileWatcher(WatchService service) throws IOException {
        this.service = service;
        markerFolder = LockedTempFolder.create();
        try {
            markerKey = markerFolder.path().register(service, ENTRY_MODIFY);
            marker = new RandomAccessFile(markerFolder.path().resolve("marker").toFile(), "rw");
        } catch (IOException e) {
            markerFolder.close();
            throw e;
        }
    }

    /** Throws where events keep no order across folders, and when the system's limit on watchers is reached. */
    static OrderedFileWatcher open() throws IOException {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new IOException("this system does not order file events");
        }
        WatchService service = FileSystems.getDefault().newWatchService();
        try {
            return new OrderedFileWatcher(service);
        } catch (IOException e) {
            service.close();
            throw e;
        }
    }

    /** A moved folder keeps its key, and a replaced one gets a new key for the old path. */
    void watch(Path folder) throws IOException {
        WatchKey key = folder.register(service, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
        Path formerPath = folders.put(key, folder);
        if (formerPath != null) {
            keys.remove(formerPath);
        }
        forget(folder);
        keys.put(folder, key);
    }

    void forget(Path folder) {
        WatchKey key = keys.remove(folder);
        if (key != null) {
            key.cancel();
            folders.remove(key);
        }
    }

    /** Every path touched since the last call; empty if events were lost, after which this watcher is of no use. */
    Optional<Set<Path>> touched() {
        var touched = new LinkedHashSet<Path>();
        Deadline deadline = Deadline.after(PATIENCE);
        try {
            marker.seek(0);
            marker.write(0);
            boolean passed = false;
            while (!deadline.expired()) {
                WatchKey key = service.poll(passed ? 0 : deadline.remaining().toNanos(), TimeUnit.NANOSECONDS);
                if (key == null) {
                    return passed ? Optional.of(touched) : Optional.empty();
                } else if (!collect(key, touched)) {
                    break;
                }
                // A key that got more events while we held it goes to the back, behind the marker's.
                passed |= key.equals(markerKey);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(OrderedFileWatcher.class).debug("The marker cannot be written", e);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        return Optional.empty();
    }

    private boolean collect(WatchKey key, Set<Path> touched) {
        Path folder = folders.get(key);
        for (WatchEvent<?> event : key.pollEvents()) {
            if (!(event.context() instanceof Path name)) {
                return false;
            } else if (folder != null) {
                touched.add(folder.resolve(name));
            }
        }
        key.reset();
        return true;
    }

    @Override
    public void close() {
        try (markerFolder;
                marker;
                service) {
            keys.clear();
        } catch (IOException e) {
            LoggerFactory.getLogger(OrderedFileWatcher.class).debug("The watcher did not close", e);
        }
    }
}
