package dev.deskhand.lsp.edit;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Digests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One file's change, whose two contents wait beside it.
 *
 * @param tag makes the names of those two unique
 * @param oldDigest empty for a creation
 * @param newDigest empty for a removal
 */
record FileSwap(Path file, String tag, String oldDigest, String newDigest) {
    static String digest(Optional<EditDraft.Content> content) {
        return content.map(found -> Digests.of(found.bytes())).orElse("");
    }

    Path fresh() {
        return file.resolveSibling(".deskhand-" + tag + ".new");
    }

    Path saved() {
        return file.resolveSibling(".deskhand-" + tag + ".old");
    }

    boolean removes() {
        return newDigest.isEmpty();
    }

    void apply() throws IOException {
        place(removes() ? null : fresh());
    }

    /**
     * Puts the old content back. False if that failed, or if somebody else has changed the file since.
     *
     * @param torn we failed while writing it, so whatever it holds is ours
     */
    boolean undo(boolean torn) {
        try {
            String now = digest(EditDraft.onDisk(file));
            if (now.equals(oldDigest)) {
                return true;
            } else if ((!torn && !now.equals(newDigest))
                    || !digest(EditDraft.onDisk(saved())).equals(oldDigest)) {
                return false;
            }
            place(oldDigest.isEmpty() ? null : saved());
            return true;
        } catch (IOException | Failure _) {
            return false;
        }
    }

    private void place(@Nullable Path content) throws IOException {
        if (content == null) {
            if (Files.isRegularFile(file)) {
                Files.delete(file);
            }
        } else if (hasOtherNames()) {
            Files.write(file, Files.readAllBytes(content));
        } else {
            Files.move(content, file, ATOMIC_MOVE);
        }
    }

    /** Replacing such a file would leave its hard links with the old content. */
    private boolean hasOtherNames() throws IOException {
        return Files.isRegularFile(file)
                && file.getFileSystem().supportedFileAttributeViews().contains("unix")
                && (int) Files.getAttribute(file, "unix:nlink") > 1;
    }
}
