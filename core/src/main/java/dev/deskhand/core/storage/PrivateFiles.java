package dev.deskhand.core.storage;

import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** Creates files and folders that only their owner can open. */
public final class PrivateFiles {
    private static final boolean POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

    private PrivateFiles() {}

    /** Creates the folder and its missing parents. Those that exist keep their mode. */
    public static Path folder(Path folder) throws IOException {
        return Files.isDirectory(folder) ? folder : Files.createDirectories(folder, mode("rwx------"));
    }

    /** This user's own folder among the system's temporary files, checked to be nobody else's. */
    public static Path temporaryFolder() throws IOException {
        String user = System.getProperty("user.name");
        Path folder = folder(Path.of(System.getProperty("java.io.tmpdir"), "deskhand-" + user));
        if (POSIX
                && !Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).getName().equals(user)) {
            throw new IOException(folder + " belongs to another user");
        }
        return folder;
    }

    /** Opens a file for writing, creating it if needed and never through a symbolic link. */
    public static FileChannel open(Path file, StandardOpenOption creation) throws IOException {
        return FileChannel.open(
                file, Set.of(creation, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS), mode("rw-------"));
    }

    /** Creates an empty file, with its folder, unless there is one. */
    public static void createIfAbsent(Path file) throws IOException {
        if (!Files.exists(file)) {
            folder(requireNonNull(file.getParent()));
            open(file, StandardOpenOption.CREATE).close();
        }
    }

    /** Writes a file that does not exist yet. */
    public static void create(Path file, byte[] content) throws IOException {
        try (FileChannel channel = open(file, StandardOpenOption.CREATE_NEW)) {
            try {
                for (var rest = ByteBuffer.wrap(content); rest.hasRemaining(); ) {
                    channel.write(rest);
                }
            } catch (IOException e) {
                Files.deleteIfExists(file);
                throw e;
            }
        }
    }

    /** Replaces a file in one step, so that a reader sees all of the old content or all of the new. */
    public static void replace(Path file, byte[] content) throws IOException {
        Path draft = file.resolveSibling(
                ".deskhand-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        create(draft, content);
        try {
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /**
     * Replaces a file of the user's own, or creates it and its folder. It keeps its mode, and a link to it stays a link,
     * since people link such files into a repository of their settings.
     */
    public static void rewrite(Path file, byte[] content) throws IOException {
        if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            folder(requireNonNull(file.toAbsolutePath().getParent()));
            replace(file, content);
            return;
        }
        Path real = file.toRealPath();
        if (!Files.isWritable(real)) {
            throw new AccessDeniedException(real.toString());
        }
        var mode = POSIX ? Files.getPosixFilePermissions(real) : null;
        replace(real, content);
        if (mode != null) {
            Files.setPosixFilePermissions(real, mode);
        }
    }

    /** Deletes what it can of a file, or of a folder and all in it. It follows no link. */
    public static void deleteTree(Path path) {
        File[] inside = Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
                ? path.toFile().listFiles()
                : null;
        if (inside != null) {
            Arrays.stream(inside).forEach(file -> deleteTree(file.toPath()));
        }
        path.toFile().delete();
    }

    /** Why a file operation failed, in words; the exceptions' own messages are often only the path. */
    public static String explain(IOException e) {
        return switch (e) {
            case AccessDeniedException _ -> e.getMessage() + ": permission denied";
            case NoSuchFileException _ -> e.getMessage() + ": no such file or folder";
            case FileAlreadyExistsException _ -> e.getMessage() + ": a file is in the way";
            default -> String.valueOf(e.getMessage());
        };
    }

    public static Failure unwritable(IOException e, String cure) {
        return new Failure(Code.STORAGE_ERROR, "cannot write " + explain(e), cure, e);
    }

    private static FileAttribute<?>[] mode(String permissions) {
        var mode = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions));
        return POSIX ? new FileAttribute<?>[] {mode} : new FileAttribute<?>[0];
    }
}
