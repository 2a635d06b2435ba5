package dev.deskhand.lsp.edit;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.util.Objects.requireNonNull;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;

/**
 * Writes a draft. Every new content, and a copy of every old one, first goes beside its file, so that a full disk or a
 * closed folder shows before anything changes. The files are then swapped one by one, and swapped back on a failure.
 */
final class EditCommit {
    private final EditDraft draft;
    private final JournalEntry entry;
    private int begun;

    EditCommit(EditDraft draft, Map<Path, Path> vacated) {
        this.draft = draft;
        String id = UUID.randomUUID().toString();
        var swaps = new ArrayList<FileSwap>();
        var folders = new TreeSet<Path>();
        for (Path file : draft.changed()) {
            String old = FileSwap.digest(requireNonNull(draft.before().get(file)));
            swaps.add(new FileSwap(file, id + "-" + swaps.size(), old, FileSwap.digest(draft.get(file))));
            for (Path up = file.getParent(); up != null && !Files.isDirectory(up); up = up.getParent()) {
                folders.add(up);
            }
        }
        // Removals go last: until a killed edit is undone, a renamed file then exists twice rather than nowhere.
        swaps.sort(Comparator.comparing(FileSwap::removes));
        folders.removeIf(Files::exists);
        entry = new JournalEntry(swaps, List.copyOf(folders), vacated);
    }

    /** {@code inspection} runs once all is written, and undoes it by throwing. */
    void run(EditJournal journal, Runnable inspection) {
        try (EditJournal.Claim claim = journal.record(entry)) {
            boolean swapping = true;
            try {
                swap();
                swapping = false;
                inspection.run();
                claim.markKept();
            } catch (IOException e) {
                throw undo(unwritable(e), swapping);
            } catch (RuntimeException e) {
                throw undo(e, swapping);
            }
            entry.finish();
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private void swap() throws IOException {
        for (Path folder : entry.madeFolders()) {
            Files.createDirectory(folder);
        }
        for (FileSwap swap : entry.swaps()) {
            stage(swap);
        }
        draft.before().forEach((file, content) -> {
            if (!EditDraft.same(content, EditDraft.onDisk(file))) {
                throw EditPlan.changedMeanwhile(file);
            }
        });
        for (FileSwap swap : entry.swaps()) {
            begun++;
            swap.apply();
        }
    }

    private void stage(FileSwap swap) throws IOException {
        Path file = swap.file();
        if (Files.isRegularFile(file)) {
            if (readOnly(file)) {
                throw new Failure(
                        Code.PERMISSION_DENIED, file + " is read-only", "nothing was written; make it writable first");
            }
            Files.copy(file, swap.saved(), COPY_ATTRIBUTES);
        }
        EditDraft.Content content = draft.get(file).orElse(null);
        if (content != null) {
            if (content.origin() != null) {
                Files.copy(content.origin(), swap.fresh(), COPY_ATTRIBUTES);
            }
            Files.write(swap.fresh(), content.bytes());
        }
    }

    private RuntimeException undo(RuntimeException cause, boolean torn) {
        List<String> stuck = entry.undo(begun, torn);
        return stuck.isEmpty()
                ? cause
                : new Failure(
                        Code.EFFECT_UNKNOWN,
                        "the edit was given up, and cannot be taken back everywhere: "
                                + (cause instanceof Failure failure ? failure.reason() : cause.toString()),
                        "restore " + String.join(", ", stuck),
                        cause);
    }

    private static Failure unwritable(IOException cause) {
        return new Failure(
                Code.STORAGE_ERROR,
                "the edit cannot be written: " + PrivateFiles.explain(cause),
                "every file is as it was; mend that and repeat it",
                cause);
    }

    /** The mode counts too, since the superuser may write to anything. */
    private static boolean readOnly(Path file) throws IOException {
        var posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        return !Files.isWritable(file)
                || (posix != null && !posix.readAttributes().permissions().contains(PosixFilePermission.OWNER_WRITE));
    }
}
