package dev.deskhand.lsp.workspace;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.lsp.edit.EditPlan;
import dev.deskhand.lsp.server.OpenDocument;
import dev.deskhand.lsp.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.jspecify.annotations.Nullable;

/** Takes a server's edits to disk, provided that the files are still as the server saw them. */
public final class EditWriter {
    private final DocumentQuery query;
    private final LspWorkspace workspace;
    private final List<EditPlan> written = new ArrayList<>();
    private final Instant began = Instant.now();
    private OpenDocument document;
    private long moment;
    private @Nullable Failure refusal;
    private volatile boolean commanding;

    EditWriter(DocumentQuery query) {
        this.query = query;
        workspace = query.lsp().workspace;
        document = query.document();
        moment = query.moment();
    }

    public DocumentQuery query() {
        return query;
    }

    /**
     * Asks for an edit and works it out. Servers differ in how they count a byte-order mark or read another encoding, so
     * such files are opened with our own reading of them, and the edit is asked for again.
     */
    public synchronized Optional<EditPlan> plan(Supplier<Optional<WorkspaceEdit>> request) {
        Optional<WorkspaceEdit> edit = request.get();
        List<Path> unusual = edit.stream()
                .flatMap(EditPlan::editedFiles)
                .filter(file -> query.server().documents().find(file).isEmpty())
                .filter(file ->
                        Files.isRegularFile(file) && !SourceFile.read(file).plain())
                .toList();
        unusual.forEach(file -> query.lsp().hold(query.server(), file));
        return (unusual.isEmpty() ? edit : request.get()).map(this::check);
    }

    public synchronized void commit(EditPlan plan) {
        query.lsp().deadline().checkCancelled();
        plan.commit();
        if (!plan.changed().isEmpty()) {
            written.add(plan);
        }
        moment = workspace.refresh();
        if (!query.server().catchUp(workspace.disk()::follows)) {
            workspace.slot(query.server().spec().id()).retire(query.server());
        }
        document = query.server().documents().find(document.path()).orElse(document);
    }

    /** Runs a command and writes the edits that it sends. Throws the refusal of any, even if the server hides it. */
    public void execute(Command command) {
        commanding = true;
        Failure failure = null;
        try {
            query.server().execute(command, this::accept, query.lsp().deadline());
        } catch (Failure e) {
            failure = e;
        } finally {
            commanding = false;
        }
        synchronized (this) {
            if (refusal != null) {
                throw refusal;
            } else if (failure != null) {
                throw failure;
            }
        }
    }

    /** What has been written so far. */
    public synchronized List<EditPlan> written() {
        return List.copyOf(written);
    }

    private synchronized void accept(WorkspaceEdit edit) {
        if (!commanding) {
            throw new Failure(Code.CANCELLED, "the command is over", "run it again");
        }
        try {
            commit(check(edit));
        } catch (Failure e) {
            refusal = e;
            throw e;
        }
    }

    /** Of a file in a folder that is not followed, only its time tells. File times run on a clock that lags a little. */
    private boolean changedSinceSync(Path file) {
        if (workspace.disk().follows(file)) {
            return workspace.disk().changedAfter(file, moment);
        }
        return query.server().documents().find(file).isEmpty()
                && file.toFile().lastModified() >= began.minusMillis(20).toEpochMilli();
    }

    /** The files are read first and the disk is looked at after, so a change at any time before the reading shows. */
    private EditPlan check(WorkspaceEdit edit) {
        var plan = new EditPlan(edit, workspace.root);
        var _ = workspace.refresh();
        plan.basis().forEach((file, bytes) -> {
            Optional<OpenDocument> open = file.equals(document.path())
                    ? Optional.of(document)
                    : query.server().documents().find(file);
            boolean differs = open.filter(seen -> !Arrays.equals(seen.file().bytes(), bytes)
                            || plan.version(file).orElse(seen.version()) < seen.version())
                    .isPresent();
            // A server may itself create the empty file that its command then fills.
            boolean prepared = commanding && bytes.length == 0 && open.isEmpty();
            if (differs || (!prepared && changedSinceSync(file))) {
                throw EditPlan.changedMeanwhile(file);
            }
        });
        return plan;
    }
}
