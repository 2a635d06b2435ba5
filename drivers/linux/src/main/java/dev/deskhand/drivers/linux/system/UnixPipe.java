package dev.deskhand.drivers.linux.system;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.deskhand.core.time.Deadline;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** A pipe whose far end goes to another process, which may never read or write. */
public record UnixPipe(FileDescriptorHandle reading, FileDescriptorHandle writing) implements AutoCloseable {
    /** A write of this much never blocks once the pipe says that it has room. */
    private static final int ATOMIC_BYTES = 4096;

    private static final int CHUNK_BYTES = 64 << 10;
    private static final int READABLE = 1;
    private static final int WRITABLE = 4;
    private static final int POLL_MILLIS = 50;

    public static UnixPipe open() throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment ends = arena.allocate(JAVA_INT, 2);
            Libc.PIPE2.call(ends.address(), Libc.O_CLOEXEC);
            return new UnixPipe(
                    new FileDescriptorHandle(ends.get(JAVA_INT, 0)), new FileDescriptorHandle(ends.get(JAVA_INT, 4)));
        }
    }

    /** Reads to the end, or until there is more than {@code most}. It blocks its thread. */
    public static byte[] readAll(FileDescriptorHandle from, int most, Deadline deadline, String activity)
            throws IOException {
        var all = new ByteArrayOutputStream();
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment chunk = arena.allocate(CHUNK_BYTES);
            int count;
            do {
                await(from, READABLE, deadline, activity);
                count = Libc.READ.call(from.number(), chunk.address(), CHUNK_BYTES);
                all.writeBytes(chunk.asSlice(0, count).toArray(JAVA_BYTE));
            } while (count > 0 && all.size() <= most);
        }
        return all.toByteArray();
    }

    /** It blocks its thread. */
    public static void writeAll(FileDescriptorHandle to, byte[] bytes, Deadline deadline) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            long start = arena.allocateFrom(JAVA_BYTE, bytes).address();
            for (int at = 0; at < bytes.length; ) {
                await(to, WRITABLE, deadline, "writing to a pipe");
                at += Libc.WRITE.call(to.number(), start + at, Math.min(ATOMIC_BYTES, bytes.length - at));
            }
        }
    }

    @Override
    public void close() {
        reading.close();
        writing.close();
    }

    private static void await(FileDescriptorHandle end, int event, Deadline deadline, String activity)
            throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            long pollfd = arena.allocateFrom(JAVA_INT, end.number(), event).address();
            do {
                deadline.check(activity);
            } while (Libc.POLL.call(pollfd, 1, POLL_MILLIS) == 0);
        }
    }
}
