package dev.deskhand.lsp.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.Encoding;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Optional;

/** A file's content at one moment. Its text has no byte-order mark, so positions do not count one. */
public record SourceFile(Path path, byte[] bytes, Encoding encoding, SourceText text) {
    private static final int MAX_MEGABYTES = 32;

    public static SourceFile of(Path path, byte[] bytes) {
        Encoding encoding = Encoding.of(bytes);
        return new SourceFile(path, bytes, encoding, new SourceText(encoding.decode(bytes)));
    }

    public static SourceFile read(Path path) {
        return of(path, bytesOf(path));
    }

    /** The file, unless it is gone, too large or unreadable. */
    public static Optional<SourceFile> ifReadable(Path path) {
        try {
            return Optional.of(read(path));
        } catch (Failure _) {
            return Optional.empty();
        }
    }

    public static byte[] bytesOf(Path path) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw Failure.invalid(path + " is not a regular file", "name a source file");
            } else if (attributes.size() > MAX_MEGABYTES << 20) {
                throw new Failure(Code.TOO_LARGE, path + " is over " + MAX_MEGABYTES + " MB", "use a text search");
            }
            return Files.readAllBytes(path);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** The real path of a file that a caller named by an absolute path, a relative one or a URI. */
    public static Path locate(Path workspace, String written) {
        try {
            return workspace
                    .resolve(FileUri.toPath(written).orElseGet(() -> WorkspacePath.parse(written)))
                    .toRealPath();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** The file as it is now, which is this same object if nothing changed. */
    public SourceFile reread() {
        byte[] now = bytesOf(path);
        return Arrays.equals(now, bytes) ? this : of(path, now);
    }

    /** Whether a server that reads the file itself is sure to count its positions as we do. */
    public boolean plain() {
        return encoding.equals(new Encoding(UTF_8, false));
    }

    private static Failure unreadable(IOException e) {
        Code code = e instanceof AccessDeniedException ? Code.PERMISSION_DENIED : Code.FILE_NOT_FOUND;
        return new Failure(code, PrivateFiles.explain(e), "check the path", e);
    }
}
