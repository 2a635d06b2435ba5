package dev.deskhand.core.document;

import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.text.Utf8;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Reads the files that users write. No failure quotes a value, which may be a secret. */
public final class Documents {
    private static final int USUAL_MAX_MIB = 4;

    private Documents() {}

    /** A YAML file whose top level is a map. An empty file is an empty map. */
    public static DocumentNode read(Path file) throws DocumentException {
        return yaml(file, bytes(file, USUAL_MAX_MIB)).requireMap();
    }

    /** YAML in UTF-8, or in what its byte-order mark says. An empty document is a missing node. */
    public static DocumentNode yaml(Path file, byte[] bytes) throws DocumentException {
        return yaml(file, YamlReader.decode(file, bytes).text());
    }

    public static DocumentNode yaml(Path file, String text) throws DocumentException {
        return YamlReader.read(file, withPlainLineEnds(text));
    }

    public static DocumentNode json(Path file, byte[] bytes) throws DocumentException {
        return JsonReader.read(file, bytes);
    }

    /** A UTF-8 text file, with {@code \n} ending its lines. */
    public static String text(Path file) throws DocumentException {
        try {
            return withPlainLineEnds(Utf8.decode(bytes(file, USUAL_MAX_MIB), file.toString()));
        } catch (Utf8.MalformedException e) {
            throw notUtf8(file, e.line());
        }
    }

    public static byte[] bytes(Path file, int maxMib) throws DocumentException {
        try {
            var attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw new DocumentException(file, 0, "it is not a regular file", "put a text file there");
            } else if (attributes.size() > (long) maxMib << 20) {
                throw new DocumentException(file, 0, "it is larger than " + maxMib + " MiB", "split or shorten it");
            }
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new DocumentException(
                    file, 0, "it cannot be read (" + PrivateFiles.explain(e) + ")", "create it, or make it readable");
        }
    }

    static DocumentException notUtf8(Path file, int line) {
        return new DocumentException(file, line, "it is not UTF-8", Utf8.CURE);
    }

    private static String withPlainLineEnds(String text) {
        return text.replace("\r\n", "\n").replace('\r', '\n');
    }
}
