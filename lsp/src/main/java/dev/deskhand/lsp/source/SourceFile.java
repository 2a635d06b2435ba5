package dev.deskhand.lsp.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.storage.WorkspacePath;
import dev.deskhand.core.text.Utf8;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;

/** A file's content at one moment. Its text has no byte-order mark, so positions do not count one. */
public record SourceFile(Path path, byte[] bytes, SourceText text) {
    private static final int MAX_MEGABYTES = 32;

    /** Fails on bytes that are no text in the file's {@linkplain SourceEncoding encoding}. */
    public static SourceFile of(Path path, byte[] bytes) {
        return new SourceFile(path, bytes, new SourceText(SourceEncoding.decode(path, bytes)));
    }

    public static SourceFile read(Path path) {
        return of(path, bytesOf(path));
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

    /** The file as it is now, which is this same object if neither its bytes nor their meaning changed. */
    public SourceFile reread() {
        byte[] now = bytesOf(path);
        return Arrays.equals(now, bytes) && SourceEncoding.decode(path, now).equals(text.content())
                ? this
                : of(path, now);
    }

    /** False only for a file that can be read, and is something else. */
    public static boolean isUtf8(Path path) {
        try {
            var _ = Utf8.decode(bytesOf(path), "");
            return true;
        } catch (Utf8.MalformedException _) {
            return false;
        } catch (Failure _) {
            return true;
        }
    }

    /** Whether a server that reads the file itself is sure to count its positions as we do. */
    public boolean plain() {
        return Arrays.equals(text.content().getBytes(UTF_8), bytes);
    }

    private static Failure unreadable(IOException e) {
        Code code = e instanceof AccessDeniedException ? Code.PERMISSION_DENIED : Code.FILE_NOT_FOUND;
        return new Failure(code, PrivateFiles.explain(e), "check the path", e);
    }
}
