package dev.deskhand.desktop.session;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.time.Deadline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;

/**
 * A first-come, first-served lock between processes. The file holds a counter; whoever draws number n locks byte n until
 * done, and may go once no lower byte is locked. The system frees a dead process's bytes.
 */
record TicketLockFile(FileChannel file) {
    private static final Duration POLL = Duration.ofMillis(1);
    private static final long FIRST_NUMBER = Long.BYTES;

    /** The file lies where no environment variable moves it, since hosts pass on different ones. */
    static TicketLockFile open(String identity) throws IOException {
        Path folder = PrivateFiles.temporaryFolder();
        return new TicketLockFile(FileChannel.open(
                folder.resolve("input-" + Integer.toHexString(identity.hashCode())),
                StandardOpenOption.CREATE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE));
    }

    /** The ticket is the lock on its byte, and is given up by {@link #release}. */
    FileLock draw(Deadline deadline) {
        FileLock counterLock = lock(0, Long.BYTES, deadline);
        try {
            var counter = ByteBuffer.allocate(Long.BYTES);
            file.read(counter, 0);
            long drawn = counter.getLong(0) & Long.MAX_VALUE >> 1;
            file.write(counter.clear().putLong(0, drawn + 1), 0);
            return lock(FIRST_NUMBER + drawn, 1, deadline);
        } catch (IOException e) {
            throw broken(e);
        } finally {
            release(counterLock);
        }
    }

    void await(FileLock ticket, Deadline deadline) {
        if (ticket.position() > FIRST_NUMBER) {
            release(lock(FIRST_NUMBER, ticket.position() - FIRST_NUMBER, deadline));
        }
    }

    void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw broken(e);
        }
    }

    /** Polls, because a blocking file lock can be neither timed out nor cancelled. */
    private FileLock lock(long position, long size, Deadline deadline) {
        while (true) {
            try {
                FileLock lock = file.tryLock(position, size, false);
                if (lock != null) {
                    return lock;
                }
            } catch (OverlappingFileLockException _) {
                // Held by another part of this process.
            } catch (IOException e) {
                throw broken(e);
            }
            deadline.sleep(POLL, InputQueue.WAITING);
        }
    }

    static void release(FileLock lock) {
        try {
            lock.release();
        } catch (IOException _) {
            // The file is closed, which has released it.
        }
    }

    private static Failure broken(IOException e) {
        return new Failure(
                Code.STORAGE_ERROR,
                "cannot take turns with other Deskhand processes: " + PrivateFiles.explain(e),
                "free some space in the temporary folder",
                e);
    }
}
