package dev.deskhand.drivers.sandbox;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.drivers.linux.Descriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Optional;

/**
 * A display number of the host that leads to a sandbox's X server. The link goes through a descriptor of ours, so the
 * sandbox cannot point it elsewhere, and other users cannot follow it.
 */
record LentDisplay(int number, Descriptor socket) implements AutoCloseable {
    private static final Path SOCKETS = Path.of("/tmp/.X11-unix");

    static LentDisplay of(Sandbox sandbox) {
        Descriptor socket = null;
        try {
            if (SOCKETS.toFile().mkdir()) {
                Files.setAttribute(SOCKETS, "unix:mode", 0b1_111_111_111);
            }
            socket = sandbox.root().pin(Recipe.X_SOCKET);
            // Far above the numbers that servers take, and too many to be guessed and claimed first.
            var lent = new LentDisplay(new SecureRandom().nextInt(100_000, 1_000_000_000), socket);
            Files.createSymbolicLink(lent.link(), socket.path());
            return lent;
        } catch (IOException e) {
            Optional.ofNullable(socket).ifPresent(Descriptor::close);
            throw new Failure(
                    Code.SANDBOX_FAILED,
                    "cannot lend the sandbox's screen: " + PrivateFiles.explain(e),
                    "check that " + SOCKETS + " is writable",
                    e);
        }
    }

    /** The value for {@code DISPLAY}. Naming the transport keeps a client from trying TCP once the link is gone. */
    String name() {
        return "unix/:" + number;
    }

    private Path link() {
        return SOCKETS.resolve("X" + number);
    }

    @Override
    public void close() {
        var _ = link().toFile().delete();
        socket.close();
    }
}
