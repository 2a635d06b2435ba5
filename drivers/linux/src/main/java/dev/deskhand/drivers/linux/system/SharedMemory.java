package dev.deskhand.drivers.linux.system;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** Memory that another process can map once it is sent the descriptor. */
public final class SharedMemory implements AutoCloseable {
    private static final int CLOSE_ON_EXEC_AND_SEALABLE = 3;
    private static final int F_ADD_SEALS = 1033;
    private static final int SEAL_SIZE_AND_SEALS = 7;
    private static final int READ_WRITE = 3;
    private static final int MAP_SHARED = 1;

    private final FileDescriptorHandle file;
    private final Arena arena = Arena.ofShared();
    private final ByteBuffer bytes;

    public SharedMemory(int size) throws IOException {
        long name = arena.allocateFrom("deskhand").address();
        file = new FileDescriptorHandle(Libc.MEMFD_CREATE.call(name, CLOSE_ON_EXEC_AND_SEALABLE));
        try {
            Libc.FTRUNCATE.call(file.number(), size);
            // Otherwise the other process could shrink the file, and our next read would be a bus error.
            Libc.FCNTL.call(file.number(), F_ADD_SEALS, SEAL_SIZE_AND_SEALS);
            long address = Libc.MMAP.address(0, size, READ_WRITE, MAP_SHARED, file.number(), 0);
            bytes = MemorySegment.ofAddress(address)
                    .reinterpret(size, arena, _ -> Libc.MUNMAP.callIgnoringErrors(address, size))
                    .asByteBuffer();
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    public FileDescriptorHandle descriptor() {
        return file;
    }

    /** Throws on any use after {@link #close}. */
    public ByteBuffer bytes() {
        return bytes;
    }

    @Override
    public void close() {
        file.close();
        arena.close();
    }
}
