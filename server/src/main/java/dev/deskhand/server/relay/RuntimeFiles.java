package dev.deskhand.server.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Digests;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Where one user's shared runtime is found. The folder admits only its owner, which is all that guards the socket. */
public record RuntimeFiles(Path folder) {
    /** A socket's address holds 104 bytes on macOS and 108 on Linux. */
    private static final int LONGEST_ADDRESS = 100;

    public static RuntimeFiles of(UserFolders homes) {
        return new RuntimeFiles(homes.run().toAbsolutePath().resolve("runtime"));
    }

    public Path socket() {
        return folder.resolve("socket");
    }

    /** What a runtime that was started on demand prints. */
    public Path log() {
        return folder.resolve("log");
    }

    /** Locked by the runtime for as long as it lives, and holds its process id. */
    Path ownerLock() {
        return folder.resolve("pid");
    }

    /** Locked by the one client that is starting a runtime. */
    Path starterLock() {
        return folder.resolve("starting");
    }

    /** Creates the folder, or closes it to others again. */
    void prepare() throws IOException {
        PrivateFiles.folder(folder);
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        }
    }

    /** A folder too deep for an address is reached through a short link. */
    UnixDomainSocketAddress address() throws IOException {
        if (socket().toString().getBytes(UTF_8).length <= LONGEST_ADDRESS) {
            return UnixDomainSocketAddress.of(socket());
        }
        Path link = PrivateFiles.temporaryFolder().resolve(Digests.fileName(folder.toString()));
        try {
            Files.createSymbolicLink(link, folder);
        } catch (FileAlreadyExistsException _) {
            // It is named for its target.
        }
        return UnixDomainSocketAddress.of(link.resolve(socket().getFileName()));
    }
}
