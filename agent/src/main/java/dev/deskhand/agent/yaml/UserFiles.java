package dev.deskhand.agent.yaml;

import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Encoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Reads a text file that a user wrote, however it was saved. */
public final class UserFiles {
    public static final int MAX_BYTES = 4 << 20;

    private UserFiles() {}

    /** The text, with {@code \n} ending its lines. */
    public static String read(Path file) throws DocumentException {
        try {
            var attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw new DocumentException(file, 0, "it is not a regular file", "name a text file");
            } else if (attributes.size() > MAX_BYTES) {
                throw new DocumentException(file, 0, "it is larger than 4 MiB", "split or shorten it");
            }
            return Encoding.read(Files.readAllBytes(file)).replace("\r\n", "\n").replace('\r', '\n');
        } catch (IOException e) {
            throw new DocumentException(
                    file, 0, "it cannot be read (" + PrivateFiles.explain(e) + ")", "create it, or make it readable");
        }
    }
}
