package dev.deskhand.drivers.linux.sandbox;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.drivers.linux.system.FileDescriptorHandle;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;

/**
 * A display number of the host, open to this user only, that is relayed to a sandbox's X server. A mere link through
 * {@code /proc} would not do: a browser's drawing process gives up the right to follow it.
 */
record DisplayRelay(int number, ServerSocketChannel listener) implements AutoCloseable {
    private static final Path SOCKETS = Path.of("/tmp/.X11-unix");

    static DisplayRelay of(BubblewrapSandbox sandbox) {
        try {
            if (SOCKETS.toFile().mkdir()) {
                Files.setAttribute(SOCKETS, "unix:mode", 0b1_111_111_111);
            }
            // Far above the numbers that servers take, and too many to be guessed and claimed first.
            int number = new SecureRandom().nextInt(100_000, 1_000_000_000);
            var opened = new DisplayRelay(number, ServerSocketChannel.open(StandardProtocolFamily.UNIX));
            opened.listen(sandbox);
            return opened;
        } catch (IOException e) {
            throw new Failure(
                    Code.SANDBOX_FAILED,
                    "cannot lend the sandbox's screen: " + PrivateFiles.explain(e),
                    "check that " + SOCKETS + " is writable",
                    e);
        }
    }

    /** The value for {@code DISPLAY}. Naming the transport keeps a client from trying TCP once the socket is gone. */
    String name() {
        return "unix/:" + number;
    }

    private Path socket() {
        return SOCKETS.resolve("X" + number);
    }

    private void listen(BubblewrapSandbox sandbox) throws IOException {
        try {
            listener.bind(UnixDomainSocketAddress.of(socket()));
            Files.setPosixFilePermissions(socket(), PosixFilePermissions.fromString("rw-------"));
        } catch (IOException e) {
            close();
            throw e;
        }
        Thread.startVirtualThread(() -> {
            try {
                while (true) {
                    SocketChannel client = listener.accept();
                    Thread.startVirtualThread(() -> relay(client, sandbox));
                }
            } catch (IOException _) {
                // The listener closes with the sandbox.
            }
        });
    }

    private static void relay(SocketChannel client, BubblewrapSandbox sandbox) {
        try (client;
                FileDescriptorHandle pinned = sandbox.root().pin(BubblewrapCommand.X_SOCKET);
                SocketChannel server = SocketChannel.open(UnixDomainSocketAddress.of(pinned.path()))) {
            Thread.startVirtualThread(() -> copy(server, client));
            copy(client, server);
        } catch (IOException _) {
            // The sandbox has ended, which the client learns from its closed connection.
        }
    }

    private static void copy(SocketChannel from, SocketChannel to) {
        var buffer = ByteBuffer.allocate(64 * 1024);
        try (to) {
            while (from.read(buffer.clear()) >= 0) {
                buffer.flip();
                while (buffer.hasRemaining()) {
                    to.write(buffer);
                }
            }
        } catch (IOException _) {
            // Either side has hung up.
        }
    }

    @Override
    public void close() {
        var _ = socket().toFile().delete();
        try {
            listener.close();
        } catch (IOException _) {
            // Nothing can reach it any more.
        }
    }
}
