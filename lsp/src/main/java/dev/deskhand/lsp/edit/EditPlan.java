package dev.deskhand.lsp.edit;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.source.FileUri;
import dev.deskhand.lsp.source.SourceEncoding;
import dev.deskhand.lsp.source.SourceFile;
import dev.deskhand.lsp.source.SourcePlace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CreateFile;
import org.eclipse.lsp4j.CreateFileOptions;
import org.eclipse.lsp4j.DeleteFile;
import org.eclipse.lsp4j.DeleteFileOptions;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.RenameFile;
import org.eclipse.lsp4j.RenameFileOptions;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** A server's edit, worked out against the files and found possible. Nothing is written until {@link #commit}. */
public final class EditPlan {
    private final EditDraft draft;
    private final List<EditStep> steps = new ArrayList<>();
    private final List<EditStep.Renamed> moves = new ArrayList<>();
    private final Map<Path, String> spellings = new HashMap<>();
    private final Map<Path, Integer> versions = new HashMap<>();

    /** {@code root} is the workspace's real path. */
    public EditPlan(WorkspaceEdit edit, Path root) {
        draft = new EditDraft(root);
        if (edit.getDocumentChanges() != null && !edit.getDocumentChanges().isEmpty()) {
            edit.getDocumentChanges().forEach(change -> {
                if (change.isLeft()) {
                    edit(change.getLeft());
                } else {
                    operate(change.getRight());
                }
            });
        } else if (edit.getChanges() != null) {
            new TreeMap<>(edit.getChanges()).forEach(this::edit);
        }
    }

    /** The files whose text an edit changes, as far as it names real files. */
    public static Stream<Path> editedFiles(WorkspaceEdit edit) {
        return textEdits(edit)
                .flatMap(file -> FileUri.toPath(file.getKey()).stream())
                .distinct();
    }

    /** An edit's changes of text, by URI. */
    public static Stream<Map.Entry<String, List<TextEdit>>> textEdits(WorkspaceEdit edit) {
        if (edit.getDocumentChanges() == null || edit.getDocumentChanges().isEmpty()) {
            return Stream.ofNullable(edit.getChanges()).flatMap(changes -> changes.entrySet().stream());
        }
        return edit.getDocumentChanges().stream()
                .filter(Either::isLeft)
                .map(Either::getLeft)
                .map(change -> Map.entry(
                        change.getTextDocument().getUri(),
                        change.getEdits().stream()
                                .filter(Either::isLeft)
                                .map(Either::getLeft)
                                .toList()));
    }

    public List<EditStep> steps() {
        return List.copyOf(steps);
    }

    /** The files that exist now and that the edit builds on, with the bytes that it assumes. */
    public Map<Path, byte[]> basis() {
        var basis = new LinkedHashMap<Path, byte[]>();
        draft.before().forEach((file, content) -> content.ifPresent(found -> basis.put(file, found.bytes())));
        return basis;
    }

    /** The version of the document that the server says it edited. */
    public Optional<Integer> version(Path file) {
        return Optional.ofNullable(versions.get(file));
    }

    /** The files that would be created, rewritten or removed. */
    public List<Path> changed() {
        return draft.changed();
    }

    /** A changed file as the edit leaves it; empty if it is removed. */
    public Optional<SourceFile> result(Path file) {
        return draft.get(file).map(content -> SourceFile.of(file, content.bytes()));
    }

    /** Where a file is after the edit. */
    public Path follow(Path file) {
        Path now = file;
        for (EditStep.Renamed move : moves) {
            now = moved(now, move);
        }
        return now;
    }

    /** Where a place is after the edit. One in text that is replaced goes to the start of the new text. */
    public SourcePlace follow(SourcePlace place) {
        Path file = place.file();
        Position position = place.position();
        for (EditStep step : steps) {
            if (step instanceof EditStep.Renamed move) {
                file = moved(file, move);
            } else if (step instanceof EditStep.Edited edited && edited.file().equals(file)) {
                position = TextEdits.follow(position, edited.edits());
            }
        }
        return new SourcePlace(file, position);
    }

    /** {@code inspection} runs once all is written, and undoes it by throwing. */
    public void commit(EditJournal journal, Runnable inspection) {
        var vacated = new LinkedHashMap<Path, Path>();
        for (EditStep step : steps) {
            switch (step) {
                case EditStep.Renamed(Path from, Path to) -> vacated.put(from, to);
                case EditStep.Deleted(Path file) -> vacated.put(file, file);
                case EditStep.Edited _, EditStep.Created _ -> {}
            }
        }
        new EditCommit(draft, vacated).run(journal, inspection);
    }

    private static Path moved(Path file, EditStep.Renamed move) {
        return file.startsWith(move.from()) ? move.to().resolve(move.from().relativize(file)) : file;
    }

    public static Failure changedMeanwhile(Path file) {
        return new Failure(
                Code.FILE_CHANGED,
                file + " changed while the server worked out the edit",
                "nothing was written; repeat the call");
    }

    private void edit(TextDocumentEdit change) {
        if (change.getEdits().stream().anyMatch(Either::isRight)) {
            throw impossible("holds a snippet, which only an editor can fill in");
        }
        String uri = change.getTextDocument().getUri();
        Integer version = change.getTextDocument().getVersion();
        if (version != null && version > 0) {
            versions.putIfAbsent(draft.confine(uri), version);
        }
        edit(uri, change.getEdits().stream().map(Either::getLeft).toList());
    }

    private void edit(String uri, List<TextEdit> given) {
        if (given.isEmpty()) {
            return;
        }
        Path file = draft.confine(uri);
        List<TextEdit> edits = TextEdits.inOrder(given);
        String spelling = FileUri.canonical(uri);
        if (!spellings.computeIfAbsent(file, _ -> spelling).equals(spelling)) {
            // A server that reaches a file through a link too sends its edits once for each name.
            if (steps.stream()
                    .anyMatch(step -> step instanceof EditStep.Edited done
                            && done.file().equals(file)
                            && done.edits().equals(edits))) {
                return;
            }
            throw impossible("changes " + file + " differently under two names");
        }
        EditDraft.Content content = draft.get(file).orElseThrow(() -> changedMeanwhile(file));
        SourceFile source = SourceFile.of(file, content.bytes());
        byte[] edited = SourceEncoding.encode(source, TextEdits.apply(source.text(), edits));
        draft.put(file, Optional.of(new EditDraft.Content(edited, content.origin())));
        steps.add(new EditStep.Edited(file, source.text(), edits));
    }

    private void operate(ResourceOperation operation) {
        switch (operation) {
            case CreateFile create -> create(create);
            case RenameFile rename -> rename(rename);
            case DeleteFile delete -> delete(delete);
            default -> throw impossible("has an unknown kind of step");
        }
    }

    private void create(CreateFile create) {
        Path file = draft.confine(create.getUri());
        var options = Objects.requireNonNullElseGet(create.getOptions(), CreateFileOptions::new);
        if (mayTake(file, options.getOverwrite(), options.getIgnoreIfExists())) {
            Path origin = draft.get(file).map(EditDraft.Content::origin).orElse(null);
            draft.put(file, Optional.of(new EditDraft.Content(new byte[0], origin)));
            steps.add(new EditStep.Created(file));
        }
    }

    private void rename(RenameFile rename) {
        Path from = movable(rename.getOldUri());
        Path to = movable(rename.getNewUri());
        var options = Objects.requireNonNullElseGet(rename.getOptions(), RenameFileOptions::new);
        if (!draft.exists(from)) {
            throw changedMeanwhile(from);
        } else if (!from.equals(to) && mayTake(to, options.getOverwrite(), options.getIgnoreIfExists())) {
            for (Path file : draft.filesAt(from)) {
                draft.put(to.resolve(from.relativize(file)), draft.get(file));
                draft.put(file, Optional.empty());
            }
            moves.add(new EditStep.Renamed(from, to));
            steps.add(moves.getLast());
        }
    }

    private void delete(DeleteFile delete) {
        Path path = movable(delete.getUri());
        var options = Objects.requireNonNullElseGet(delete.getOptions(), DeleteFileOptions::new);
        List<Path> files = draft.filesAt(path);
        if (files.isEmpty() && !Files.isDirectory(path)) {
            if (Boolean.TRUE.equals(options.getIgnoreIfNotExists())) {
                return;
            }
            throw changedMeanwhile(path);
        } else if (!List.of(path).containsAll(files) && !Boolean.TRUE.equals(options.getRecursive())) {
            throw impossible("removes the folder " + path + ", which is not empty");
        }
        files.forEach(file -> draft.put(file, Optional.empty()));
        steps.add(new EditStep.Deleted(path));
    }

    private boolean mayTake(Path path, @Nullable Boolean overwrite, @Nullable Boolean ignoreIfExists) {
        if (!draft.exists(path) || (Boolean.TRUE.equals(overwrite) && !Files.isDirectory(path))) {
            return true;
        } else if (Boolean.TRUE.equals(ignoreIfExists)) {
            return false;
        }
        throw impossible("would replace " + path + ", which exists");
    }

    private Path movable(String uri) {
        Path real = draft.confine(uri);
        FileUri.toPath(uri).filter(Files::isSymbolicLink).ifPresent(link -> {
            throw EditDraft.link(link);
        });
        return real;
    }

    private static Failure impossible(String what) {
        return refusal(Code.NOT_SUPPORTED, "the server's edit " + what);
    }

    static Failure refusal(Code code, String why) {
        return new Failure(code, why, "nothing was written; make the change by hand");
    }
}
