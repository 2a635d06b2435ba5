package dev.deskhand.lsp.edit;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Writes a draft. Every new content, and a copy of every old one, first goes beside its file, so that a full disk or a
 * closed folder shows before anything changes. The files are then swapped one by one, and swapped back on a failure.
 */
final class EditCommit {
    /** One file's change; {@code fresh} is absent for a removal and {@code saved} for a creation. */
    private record Swap(
            Path file, @Nullable Path fresh, @Nullable Path saved) {}

    private final EditDraft draft;
    private final Deque<Path> litter = new ArrayDeque<>();

    EditCommit(EditDraft draft) {
        this.draft = draft;
    }

    void run() {
        var begun = new ArrayDeque<Swap>();
        try {
            var swaps = new ArrayList<Swap>();
            for (Path file : draft.changed()) {
                swaps.add(stage(file));
            }
            draft.before().forEach((file, content) -> {
                if (!EditDraft.same(content, EditDraft.onDisk(file))) {
                    throw EditPlan.changedMeanwhile(file);
                }
            });
            // Removals go last: if we are killed half-way, a renamed file then exists twice rather than nowhere.
            swaps.sort(Comparator.comparing(swap -> swap.fresh() == null));
            for (Swap swap : swaps) {
                begun.push(swap);
                place(swap.fresh(), swap.file());
            }
        } catch (IOException e) {
            throw undo(begun, e);
        } finally {
            // A folder that we made stays if it was filled.
            litter.stream().map(Path::toFile).forEach(File::delete);
        }
    }

    private Swap stage(Path file) throws IOException {
        Path saved = null;
        if (Files.isRegularFile(file)) {
            if (readOnly(file)) {
                throw new Failure(
                        Code.PERMISSION_DENIED, file + " is read-only", "nothing was written; make it writable first");
            }
            saved = Files.copy(file, beside(file), COPY_ATTRIBUTES);
        }
        EditDraft.Content content = draft.get(file).orElse(null);
        if (content == null) {
            return new Swap(file, null, saved);
        }
        makeFolder(requireNonNull(file.getParent()));
        Path fresh = beside(file);
        if (content.origin() != null) {
            Files.copy(content.origin(), fresh, COPY_ATTRIBUTES);
        }
        Files.write(fresh, content.bytes());
        return new Swap(file, fresh, saved);
    }

    private static void place(@Nullable Path content, Path file) throws IOException {
        if (content == null) {
            if (Files.isRegularFile(file)) {
                Files.delete(file);
            }
        } else if (hasOtherNames(file)) {
            Files.write(file, Files.readAllBytes(content));
        } else {
            Files.move(content, file, ATOMIC_MOVE);
        }
    }

    private Failure undo(Deque<Swap> begun, IOException cause) {
        var stuck = new ArrayList<String>();
        for (Swap swap : begun) {
            try {
                if (!EditDraft.same(requireNonNull(draft.before().get(swap.file())), EditDraft.onDisk(swap.file()))) {
                    place(swap.saved(), swap.file());
                }
            } catch (IOException | Failure _) {
                litter.remove(swap.saved());
                stuck.add(swap.file() + (swap.saved() == null ? "" : " (its old content is in " + swap.saved() + ")"));
            }
        }
        String reason = "the edit cannot be written: " + PrivateFiles.explain(cause);
        return stuck.isEmpty()
                ? new Failure(Code.STORAGE_ERROR, reason, "every file is as it was; mend that and repeat it", cause)
                : new Failure(Code.EFFECT_UNKNOWN, reason, "restore " + String.join(", ", stuck), cause);
    }

    /** Removes the folders that a move or a removal emptied. After a move, those that held no file appear anew. */
    static void vacate(Path from, @Nullable Path to) {
        if (!Files.isDirectory(from)) {
            return;
        }
        try (Stream<Path> inside = Files.walk(from)) {
            for (Path folder : inside.filter(Files::isDirectory).toList().reversed()) {
                if (folder.toFile().delete() && to != null) {
                    Files.createDirectories(to.resolve(from.relativize(folder)));
                }
            }
        } catch (IOException | UncheckedIOException e) {
            LoggerFactory.getLogger(EditCommit.class).warn("Empty folders remain in {}", from, e);
        }
    }

    private void makeFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            makeFolder(requireNonNull(folder.getParent()));
            litter.push(Files.createDirectory(folder));
        }
    }

    private Path beside(Path file) {
        Path name = file.resolveSibling(".deskhand-" + UUID.randomUUID());
        litter.push(name);
        return name;
    }

    /** The mode counts too, since the superuser may write to anything. */
    private static boolean readOnly(Path file) throws IOException {
        var posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        return !Files.isWritable(file)
                || (posix != null && !posix.readAttributes().permissions().contains(PosixFilePermission.OWNER_WRITE));
    }

    /** Replacing such a file would leave its hard links with the old content. */
    private static boolean hasOtherNames(Path file) throws IOException {
        return Files.isRegularFile(file)
                && file.getFileSystem().supportedFileAttributeViews().contains("unix")
                && (int) Files.getAttribute(file, "unix:nlink") > 1;
    }
}
