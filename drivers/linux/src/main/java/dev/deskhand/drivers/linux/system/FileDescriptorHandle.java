package dev.deskhand.drivers.linux.system;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/** An open file descriptor. */
public final class FileDescriptorHandle implements AutoCloseable {
    private static final long NS_GET_USERNS = 0xB701;

    private final int number;
    private final AtomicBoolean closed = new AtomicBoolean();

    FileDescriptorHandle(int number) {
        this.number = number;
    }

    static FileDescriptorHandle open(Path path, int flags) throws ErrnoException {
        try (Arena arena = Arena.ofConfined()) {
            return new FileDescriptorHandle(
                    Libc.OPEN.call(arena.allocateFrom(path.toString()).address(), flags | Libc.O_CLOEXEC));
        }
    }

    /** The user namespace that owns the namespace at a path such as {@code /proc/1/ns/net}. */
    public static FileDescriptorHandle ownerOfNamespace(Path namespace) throws ErrnoException {
        try (FileDescriptorHandle owned = open(namespace, 0)) {
            return new FileDescriptorHandle(Libc.IOCTL.call(owned.number(), NS_GET_USERNS));
        }
    }

    /** A name for the very file that is open, whatever happens to its own name. Our children can use it too. */
    public Path path() {
        return Path.of("/proc/" + ProcessHandle.current().pid() + "/fd/" + number);
    }

    /** The number, for a library that takes the descriptor over and will close it. */
    public int giveAway() {
        closed.set(true);
        return number;
    }

    int number() throws ErrnoException {
        if (closed.get()) {
            throw new ErrnoException(2);
        }
        return number;
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            Libc.CLOSE.callIgnoringErrors(number);
        }
    }
}
