package dev.deskhand.drivers.linux.system;

import dev.deskhand.core.ffi.Downcall;
import java.lang.foreign.Linker;
import java.util.Locale;

/** The C library's functions that we call. Each reports failure by returning -1. */
enum Libc {
    CLOSE,
    CONNECT,
    FCNTL,
    FTRUNCATE,
    GETSOCKOPT,
    IOCTL,
    MEMFD_CREATE,
    MMAP,
    MUNMAP,
    OPEN,
    PIPE2,
    POLL,
    READ,
    RECV,
    RECVMSG,
    SEND,
    SENDMSG,
    SETSOCKOPT,
    SHUTDOWN,
    SOCKET,
    SYSCALL,
    WRITE;

    static final int O_CLOEXEC = 0x80000;
    static final int O_PATH = 0x200000;

    private final long function = Linker.nativeLinker()
            .defaultLookup()
            .findOrThrow(name().toLowerCase(Locale.ROOT))
            .address();

    /** The result of a function that returns an {@code int} or a count. */
    int call(long... arguments) throws ErrnoException {
        while (true) {
            Downcall.Returned returned = Downcall.call(function, arguments);
            if ((int) returned.value() != -1) {
                return (int) returned.value();
            }
            if (returned.errno() != ErrnoException.INTERRUPTED || this == CLOSE) {
                throw new ErrnoException(returned.errno());
            }
        }
    }

    /** The result of a function that returns a pointer. */
    long address(long... arguments) throws ErrnoException {
        Downcall.Returned returned = Downcall.call(function, arguments);
        if (returned.value() == -1) {
            throw new ErrnoException(returned.errno());
        }
        return returned.value();
    }

    /** For letting go of something, where a failure leaves nothing to do. */
    void callIgnoringErrors(long... arguments) {
        var _ = Downcall.call(function, arguments);
    }
}
