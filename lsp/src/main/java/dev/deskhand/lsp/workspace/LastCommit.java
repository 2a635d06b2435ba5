package dev.deskhand.lsp.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.source.SourceFile;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The workspace's files as Git's last commit has them. Only commands that read objects are used, since those that look at
 * the working tree run programs which the repository's configuration names.
 */
record LastCommit(ProgramRun run, String git, Map<Path, String> blobs) {
    private static final Pattern ENTRY = Pattern.compile("100\\d+ blob (\\w+)\t([^\0]+)\0");

    /** Empty without Git, or where the commit has nothing of this folder. */
    static Optional<LastCommit> of(LspCall lsp) {
        Environment environment =
                lsp.caller().environment().with("GIT_NO_LAZY_FETCH", "1").with("GIT_ALLOW_PROTOCOL", "none");
        var run = new ProgramRun(lsp, lsp.root(), environment);
        return environment.program("git").map(Path::toString).flatMap(git -> {
            var blobs = new HashMap<Path, String>();
            Failure.tolerating(() -> run.output(List.of(git, "ls-tree", "-r", "-z", "HEAD"), new byte[0]))
                    .ifPresent(listing -> ENTRY.matcher(new String(listing, UTF_8))
                            .results()
                            .forEach(entry -> blobs.put(lsp.root().resolve(entry.group(2)), entry.group(1))));
            return blobs.isEmpty() ? Optional.empty() : Optional.of(new LastCommit(run, git, blobs));
        });
    }

    /** Git may have changed the line ends on the way to disk. */
    boolean differs(Path file) {
        String blob = blobs.get(file);
        return blob == null
                || Failure.tolerating(() -> SourceFile.bytesOf(file))
                        .filter(bytes -> names(blob, bytes)
                                || names(
                                        blob,
                                        new String(bytes, ISO_8859_1)
                                                .replace("\r\n", "\n")
                                                .getBytes(ISO_8859_1)))
                        .isEmpty();
    }

    /** No bytes for a file that the commit lacks. */
    Optional<byte[]> content(Path file) {
        String blob = blobs.get(file);
        return blob == null
                ? Optional.of(new byte[0])
                : Failure.tolerating(() -> run.output(List.of(git, "cat-file", "blob", blob), new byte[0]));
    }

    private static boolean names(String blob, byte[] bytes) {
        try {
            MessageDigest digest = MessageDigest.getInstance(blob.length() == 40 ? "SHA-1" : "SHA-256");
            digest.update(("blob " + bytes.length + "\0").getBytes(UTF_8));
            return HexFormat.of().formatHex(digest.digest(bytes)).equals(blob);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-1 and SHA-256", e);
        }
    }
}
