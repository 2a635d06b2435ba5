package dev.deskhand.drivers.linux.system;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A folder whose content a sandbox controls. A path is resolved by the kernel in one step, and one that holds a
 * symbolic link or climbs out is refused, so nothing made inside can lead us outside.
 */
public final class ConfinedFolder implements AutoCloseable {
    private static final long OPENAT2 = 437;
    private static final long RESOLVE_NO_SYMLINKS = 4;
    private static final long RESOLVE_BENEATH = 8;

    private final FileDescriptorHandle folder;

    /** The path to the folder itself is trusted. */
    public ConfinedFolder(Path folder) throws IOException {
        this.folder = FileDescriptorHandle.open(folder, Libc.O_PATH);
    }

    /** Holds on to a file or socket without reading it. A leading slash means this folder. */
    public synchronized FileDescriptorHandle pin(String path) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            var how = arena.allocateFrom(
                    ValueLayout.JAVA_LONG, Libc.O_PATH | Libc.O_CLOEXEC, 0, RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS);
            var relative = arena.allocateFrom("./" + path);
            return new FileDescriptorHandle(
                    Libc.SYSCALL.call(OPENAT2, folder.number(), relative.address(), how.address(), how.byteSize()));
        }
    }

    /** A regular file's content; a longer file is refused. */
    public byte[] read(String path, int maxBytes) throws IOException {
        return read(path, maxBytes, false);
    }

    /** The end of a regular file. */
    public byte[] tail(String path, int maxBytes) throws IOException {
        return read(path, maxBytes, true);
    }

    /** Connects to a Unix socket. */
    public StreamSocket connect(String path) throws IOException {
        try (FileDescriptorHandle socket = pin(path)) {
            return StreamSocket.unix(socket.path().toString());
        }
    }

    private byte[] read(String path, int maxBytes, boolean endSuffices) throws IOException {
        try (FileDescriptorHandle file = pin(path)) {
            // Opening a named pipe would wait for ever.
            if (!Files.isRegularFile(file.path())) {
                throw new IOException("not a regular file");
            }
            try (SeekableByteChannel channel = Files.newByteChannel(file.path())) {
                long excess = Math.max(0, channel.size() - maxBytes);
                if (excess > 0 && !endSuffices) {
                    throw new IOException("larger than " + maxBytes + " bytes");
                }
                return Channels.newInputStream(channel.position(excess)).readNBytes(maxBytes);
            }
        }
    }

    @Override
    public synchronized void close() {
        folder.close();
    }
}
