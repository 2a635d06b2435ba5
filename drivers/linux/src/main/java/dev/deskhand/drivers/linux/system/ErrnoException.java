package dev.deskhand.drivers.linux.system;

import java.io.IOException;

/** A system call failed. */
public final class ErrnoException extends IOException {
    static final int INTERRUPTED = 4;
    static final int WOULD_BLOCK = 11;

    final int errno;

    ErrnoException(int errno) {
        super(
                switch (errno) {
                    case 1, 13 -> "permission denied";
                    case 2 -> "no such file";
                    case WOULD_BLOCK, 110, 115 -> "no answer";
                    case 12 -> "out of memory";
                    case 18, 40 -> "the path holds a symbolic link or leaves its folder";
                    case 24 -> "too many open files";
                    case 32, 104 -> "the other side closed the connection";
                    case 38 -> "the kernel is too old (Linux 5.6 is needed)";
                    case 111 -> "connection refused";
                    default -> "system error " + errno;
                });
        this.errno = errno;
    }
}
