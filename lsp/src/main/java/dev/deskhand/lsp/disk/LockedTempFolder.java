package dev.deskhand.lsp.disk;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.deskhand.core.storage.PrivateFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;

/**
 * A folder that no other process uses, removed on closing. Its owner holds a lock in it, which the system frees if the
 * owner is killed; whoever makes the next one then removes it.
 */
public final class LockedTempFolder implements AutoCloseable {
    static final String PREFIX = "deskhand-lsp-";

    private static final String LOCK = ".owner";

    /** A process must not look at its own locks: closing any handle on a file frees them. */
    private static final String OWN_PREFIX = PREFIX + ProcessHandle.current().pid() + "-";

    private final Path path;
    private final FileChannel lock;

    private LockedTempFolder(Path path, FileChannel lock) {
        this.path = path;
        this.lock = lock;
    }

    public static LockedTempFolder create() throws IOException {
        Path path = Files.createTempDirectory(OWN_PREFIX);
        var folder = new LockedTempFolder(path, FileChannel.open(path.resolve(LOCK), CREATE_NEW, WRITE));
        try {
            var _ = folder.lock.lock();
            // An empty file is one whose owner has yet to lock it.
            folder.lock.write(ByteBuffer.allocate(1));
        } catch (IOException e) {
            LoggerFactory.getLogger(LockedTempFolder.class).debug("{} takes no lock, so it is never swept", path, e);
        }
        Thread.startVirtualThread(folder::sweepNeighbours);
        return folder;
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(LockedTempFolder.class).debug("The lock in {} did not close", path, e);
        }
        PrivateFiles.deleteTree(path);
    }

    private void sweepNeighbours() {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(path.resolveSibling(""), PREFIX + "*")) {
            for (Path other : folders) {
                if (!String.valueOf(other.getFileName()).startsWith(OWN_PREFIX) && isOrphan(other)) {
                    PrivateFiles.deleteTree(other);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            LoggerFactory.getLogger(LockedTempFolder.class).debug("Cannot look beside {}", path, e);
        }
    }

    private boolean isOrphan(Path other) {
        try {
            if (!Files.isDirectory(other, NOFOLLOW_LINKS)
                    || !Files.getOwner(other).equals(Files.getOwner(path))) {
                return false;
            }
            try (FileChannel theirs = FileChannel.open(other.resolve(LOCK), WRITE)) {
                return theirs.size() > 0 && theirs.tryLock() != null;
            }
        } catch (IOException | OverlappingFileLockException _) {
            return false;
        }
    }
}
