package dev.deskhand.drivers.linux.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * The files in {@code /etc} that are still exactly what a Debian package brought. Anybody can download those, so they
 * hold no secret of this machine, which neither a file's name nor its mode could promise.
 *
 * @param root the root folder of the system whose files they are
 */
record PackagedSettings(Path root) {
    private static final String LISTED = "\n /etc/";
    private static final int MAX_FILE_BYTES = 1 << 20;

    /** Copied even if it was changed: it lists only algorithms and providers, and no Java starts without it. */
    private static final String JAVA_SECURITY = "java.security";

    /** Copies them below another root. A file that is there already, or cannot be read or written, is left out. */
    void copyTo(Path otherRoot) {
        String status;
        try {
            status = Files.readString(root.resolve("var/lib/dpkg/status"), ISO_8859_1);
        } catch (IOException _) {
            return;
        }
        // Each is listed on a line of its own, as a space, its path, its MD5 digest and perhaps a flag.
        for (int at = status.indexOf(LISTED); at >= 0; at = status.indexOf(LISTED, at + 1)) {
            int end = status.indexOf('\n', at + 1);
            String[] words = status.substring(at + "\n /".length(), end < 0 ? status.length() : end)
                    .split(" ", -1);
            if (words.length > 1 && !words[0].contains("..")) {
                copyIfUnchanged(root.resolve(words[0]), words[1], otherRoot.resolve(words[0]));
            }
        }
    }

    private static void copyIfUnchanged(Path file, String packagedDigest, Path copy) {
        try {
            var facts = Files.readAttributes(file, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (!facts.isRegularFile()
                    || facts.size() > MAX_FILE_BYTES
                    || !facts.permissions().contains(PosixFilePermission.OTHERS_READ)
                    || Files.exists(copy)) {
                return;
            }
            byte[] content = Files.readAllBytes(file);
            if (file.endsWith(JAVA_SECURITY)
                    || HexFormat.of()
                            .formatHex(MessageDigest.getInstance("MD5").digest(content))
                            .equals(packagedDigest)) {
                Files.createDirectories(copy.resolveSibling(""));
                Files.setPosixFilePermissions(Files.write(copy, content), facts.permissions());
            }
        } catch (IOException | NoSuchAlgorithmException _) {
            // Its program then runs on its defaults, or says itself what it misses.
        }
    }
}
